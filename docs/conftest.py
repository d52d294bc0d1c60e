"""The manual's Python examples run in an empty folder, beside a copy of the corpus."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def beside_the_corpus(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent.parent / "corpus", tmp_path / "corpus")
    monkeypatch.chdir(tmp_path)

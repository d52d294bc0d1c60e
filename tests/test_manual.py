"""The manual's `console` examples, run in a shell. Its Python examples run as doctests."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [
    page for page in sorted((ROOT / "docs").glob("*.md")) if "```console" in page.read_text("utf-8")
]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_console_examples(page, tmp_path):
    """A block with a file name after its language is saved under that name."""
    shutil.copytree(ROOT / "corpus", tmp_path / "corpus")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }
    for language, name, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (tmp_path / name).write_text(text, "utf-8")
        for example in re.split(r"^\$ ", text, flags=re.M)[1:] if language == "console" else ():
            command, _, wanted = example.partition("\n")
            if command.startswith("node") and not shutil.which("node"):
                pytest.skip("no Node.js, so the JavaScript export isn't tried")
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=tmp_path,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            got = re.sub(r"compiling for this machine.*\n", "", done.stdout)
            assert doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS), got


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name} links to #{anchor}"


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

"""Files as people save them, each named for what is odd about it."""

import tomllib
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"
NEVER_PASS, READ = (
    tomllib.loads((FILES / f"{name}.toml").read_text("utf-8")) for name in ("never_pass", "read")
)


def names_in(folder):
    return sorted(path.name for path in (FILES / folder).iterdir())


def test_no_listed_file_is_missing():
    assert (names_in("never_pass"), names_in("read")) == (sorted(NEVER_PASS), sorted(READ))


@pytest.mark.parametrize("name", NEVER_PASS)
def test_a_file_with_a_fault_never_passes(noguess, name):
    path = FILES / "never_pass" / name
    checked, converted = noguess("tatami check --format jsonl", path), noguess("convert", path)
    assert checked.status != 0
    told = converted if converted.status else checked
    said = [f"{result.get('verdict')} {result.get('reason')}" for result in told.results]
    assert any(NEVER_PASS[name] in text for text in said), said


@pytest.mark.parametrize("name", READ)
def test_a_file_reads_like_a_clean_one(noguess, save, name):
    wanted = READ[name]
    save((FILES / "read" / name).read_bytes(), name)
    ran = noguess(f"convert {name} {wanted.get('args', '')}")
    grids = [result.get("givens") or result.get("rows") or [ran.out] for result in ran.results]
    assert list(map("/".join, grids)) == wanted["reads"]
    assert {key: ran.results[0].get(key) for key in wanted.get("keys", ())} == wanted.get(
        "keys", {}
    )
    assert "warning" not in ran.err


def test_a_note_passes_strict_and_a_warning_does_not(noguess, save):
    noted = noguess("convert --strict", FILES / "read/unused-keys.json")
    assert noted.status == 0
    assert "note: these keys are taken as your own, and change no result: perRow" in noted.err
    assert noguess("convert --strict", save([{"id": 1, "rows": ["55"]}] * 2)).status == 2


def test_what_convert_writes_of_a_replaced_key_passes_strict(noguess, save):
    path = FILES / "read/own-mats-beside-mapped.json"
    clean = noguess("convert --columns mats=plan,givens=start", path).out
    assert noguess("convert --strict", save(clean)).out == clean

"""What was written against a release, or stored with it, keeps working."""

import json
import shutil
import subprocess

import pytest
from comparison import changed_values, changes, is_same
from corrections import CORRECTIONS, corrected_today, correction_of, file_of
from pin import CASES, HERE, interface, outcome


def pinned(release, part):
    return json.loads((HERE / release / f"{part}.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("release", "case"), [(release, case) for release in CASES for case in CASES[release]]
)
def test_a_command_gives_what_it_gave_but_for_the_listed_corrections(release, case):
    assert outcome(case)[0] == pinned(release, "statuses")[case]
    changed = changed_values(release, case)
    assert [change for change in changed if not correction_of(release, change.place)] == []


@pytest.mark.parametrize(
    ("release", "correction"),
    [(release, correction) for release in CASES for correction in CORRECTIONS[release]],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_correction_is_needed_and_its_values_stay(release, correction):
    _, *lines = file_of(release, correction).read_text("utf-8").splitlines()
    expected = {line.split("\t")[0]: json.loads(line.split("\t")[2]) for line in lines}
    found = {place: today for place, _, today in corrected_today(release, correction)}
    assert found and list(found) == list(expected)
    assert [place for place in found if not is_same(place, found[place], expected[place])] == []


def test_the_comparison_notices_what_it_should():
    old = {"a": [1, {"b": 2}], "c": 3}
    assert list(changes("f", old, {"a": [1.0, {"b": 5, "new": 0}], "c": 3, "d": 4})) == [
        ("f/a/0", 1, 1.0),
        ("f/a/1/b", 2, 5),
    ]
    assert list(changes("calibrate", [1.0, 1.0], [1.01, 1.03])) == [("calibrate/1", 1.0, 1.03)]
    for spoilt in ({"c": 3, "a": old["a"]}, {"a": old["a"]}, {"new": 0, **old}):
        with pytest.raises(AssertionError, match="went or moved"):
            list(changes("f", old, spoilt))


@pytest.mark.parametrize("release", CASES)
def test_every_call_takes_what_it_took(release):
    calls = interface()["calls"]
    for name, old in pinned(release, "calls").items():
        new = calls[name]
        by_position = [parameter for parameter in old if "keyword_only" not in parameter]
        assert new[: len(by_position)] == by_position, name
        assert set(old) <= set(new), name
        assert all(len(added.split()) > 2 for added in set(new) - set(old)), f"{name} needs more"


@pytest.mark.parametrize("release", CASES)
def test_every_command_takes_the_flags_that_it_took(release):
    flags = interface()["flags"]
    for words, old in pinned(release, "flags").items():
        assert set(old) <= set(flags[words]), words


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_boards_drawn_from_a_stored_module_pass(noguess, save):
    stored = HERE / "cdb0fcc" / "stored"
    script = (
        f'import {{ board, levels }} from "{(stored / "pack.mjs").as_uri()}";'
        "for (const level of levels) console.log(JSON.stringify(board(level, () => 0.7)));"
    )
    drawn = subprocess.check_output(["node", save(script, "draw.mjs")], text=True)
    ran = noguess(
        "tatami check --strict --expect-count 6 --config", stored / "game.toml", save(drawn)
    )
    assert ran.status == 0

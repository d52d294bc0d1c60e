"""What was written against the release, or stored with it, keeps working."""

import builtins
import csv
import io
import json
import re
import sys
import tomllib
import zlib
from functools import cache

import pytest
from corrections import CORRECTIONS
from pin import CASES, HERE, interface, outcome

today = cache(outcome)


def pinned(part):
    return json.loads((HERE / f"{part}.json").read_text("utf-8"))


def opened(name, text):
    if name.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    if name.endswith(".toml"):
        return tomllib.loads(text)
    if name.endswith(".json"):
        results = json.loads(text)
        return results | {"config": tomllib.loads("\n".join(results["config"])), "version": None}
    return list(map(json.loads, text.splitlines()))


def changes(place, old, new):
    """Each changed value with its place. A key that went or moved fails; new ones come last."""
    if isinstance(old, dict) and isinstance(new, dict):
        assert list(new)[: len(old)] == list(old), f"{place}: a key went or moved"
        for key in old:
            yield from changes(f"{place}/{key}", old[key], new[key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, both in enumerate(zip(old, new, strict=True)):
            yield from changes(f"{place}/{at}", *both)
    elif repr(old) != repr(new):
        yield place, old, new


def changed_values(case):
    for name, text in today(case)[1].items():
        old = (HERE / "results" / name).read_bytes().decode()
        yield from changes(name, opened(name, old), without_planning(opened(name, text)))


def without_planning(results):
    """Rows for the planner and for planning follow the released ones."""
    if isinstance(results, list):
        return [each for each in results if each.get("player") != "planner"]
    if "pairs_tips" in results:
        return results | {"pairs_tips": results["pairs_tips"][:-1]}
    return results


def correction_of(place):
    return next((each for each in CORRECTIONS if re.fullmatch(each.places, place)), None)


@pytest.mark.parametrize("case", CASES)
def test_a_command_gives_what_it_gave_but_for_the_listed_corrections(case):
    assert today(case)[0] == pinned("statuses")[case]
    assert [change for change in changed_values(case) if not correction_of(change[0])] == []


@pytest.mark.parametrize("correction", CORRECTIONS, ids=lambda each: each.places[:40])
def test_a_correction_is_needed_and_its_values_stay(correction):
    corrected = [
        (place, new)
        for case in CASES
        for place, _, new in changed_values(case)
        if correction_of(place) is correction
    ]
    assert corrected
    assert correction.digest in (None, f"{zlib.crc32(repr(corrected).encode()):08x}"), corrected


def test_the_comparison_notices_what_it_should():
    old = {"a": [1, {"b": 2}], "c": 3}
    assert list(changes("f", old, {"a": [1.0, {"b": 5, "new": 0}], "c": 3, "d": 4})) == [
        ("f/a/0", 1, 1.0),
        ("f/a/1/b", 2, 5),
    ]
    for spoilt in ({"c": 3, "a": old["a"]}, {"a": old["a"]}, {"new": 0, **old}):
        with pytest.raises(AssertionError, match="went or moved"):
            list(changes("f", old, spoilt))


def test_every_call_takes_what_it_took():
    calls = interface()["calls"]
    for name, old in pinned("calls").items():
        new = calls[name]
        by_position = [each for each in old if "keyword_only" not in each]
        assert new[: len(by_position)] == by_position, name
        assert set(old) <= set(new), name
        assert all(len(each.split()) > 2 for each in set(new) - set(old)), f"{name} needs more"


def test_every_command_takes_the_flags_that_it_took():
    flags = interface()["flags"]
    for words, old in pinned("flags").items():
        assert set(old) <= set(flags[words]), words


def test_no_result_rests_on_a_sum_of_floats(monkeypatch):
    """`sum` rounds floats in another way from Python 3.12, which would change the bytes."""
    plain_sum, callers = sum, set()

    def watched_sum(values, start=0):
        total, caller = plain_sum(values, start), sys._getframe(1).f_globals["__name__"]
        if isinstance(total, float):
            callers.add(caller.partition(".")[0])
        return total

    cases = ("grade.jsonl", "levels.jsonl", "series.jsonl", "compare.jsonl", "report")
    for case in cases:
        today(case)  # compiles first, as numba knows only the real `sum`
    monkeypatch.setattr(builtins, "sum", watched_sum)
    assert sum([0.5]) == 0.5
    for case in cases:
        outcome(case)
    assert callers & {__name__, "noguess", "pairs_logic", "tatami_logic"} == {__name__}

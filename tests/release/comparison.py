"""Today's results against a release's, value by value."""

import csv
import io
import json
import tomllib
from functools import cache
from math import isclose
from typing import NamedTuple

from pin import HERE, outcome


class Change(NamedTuple):
    place: str
    released: object
    today: object


def opened(name, text):
    if name.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    if name.endswith(".toml"):
        return config_in(text)
    if name.endswith("results.json"):
        results = json.loads(text)
        return results | {"config": config_in("\n".join(results["config"])), "version": None}
    if name.endswith(".json"):
        return json.loads(text)
    if name.endswith(".mjs"):  # its boards, without the code that draws them
        return [line for line in text.splitlines() if line.startswith("  [")]
    return list(map(json.loads, text.splitlines()))


def config_in(text):
    """TOML can't put a table's new settings after its older subtables, so that is done here."""
    config = tomllib.loads(text)
    if "tatami" in config:
        settings = config["tatami"].items()
        config["tatami"] = dict(sorted(settings, key=lambda item: not isinstance(item[1], dict)))
    return config


def is_same(place, one, other):
    """An optimiser's last digits may differ from machine to machine."""
    if place.startswith("calibrate") and isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, rel_tol=0.02, abs_tol=0.002)
    return repr(one) == repr(other)


def changes(place, old, new):
    """Each changed value with its place. A key that went or moved fails; new ones come last."""
    if isinstance(old, dict) and isinstance(new, dict):
        assert list(new)[: len(old)] == list(old), f"{place}: a key went or moved"
        for key in old:
            yield from changes(f"{place}/{key}", old[key], new[key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, both in enumerate(zip(old, new, strict=True)):
            yield from changes(f"{place}/{index}", *both)
    elif not is_same(place, old, new):
        yield Change(place, old, new)


@cache
def changed_values(release, case):
    found = []
    for name, text in outcome(case)[1].items():
        old = opened(name, (HERE / release / "results" / name).read_bytes().decode())
        new = opened(name, text)
        found += changes(name, old, without_planning(new) if release == "f80f991" else new)
    return found


def without_planning(results):
    """Rows for the planner and for planning follow those of the first release."""
    if isinstance(results, list):
        return [row for row in results if row.get("player") != "planner"]
    if "pairs_tips" in results:
        return results | {"pairs_tips": results["pairs_tips"][:-1]}
    return results

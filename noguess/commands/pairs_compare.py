"""noguess pairs compare."""

import tomllib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated

from typer import Option

import pairs_logic as pairs
from pairs_logic.comparing import MEASURES, Trial
from pairs_logic.players import TIPS
from pairs_logic.position import cell_rows

from ..config import changed
from ..job import Job, invalid_row
from ..options import blaming
from ..output.rows import Column, Data, Layout, Row
from ..reading.model import Record
from .pairs_play import as_dealt
from .pairs_score import SIMULATED, estimate_data, mean_cell, say_simulated

_RULES = tuple(name for name in asdict(pairs.Rules()) if name not in ("rows", "hints_earned"))
_HABITS = tuple(asdict(pairs.Player()))
_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_FORMS = {"win_rate": ".1%", "adds_used": ".2f", "hints_used": ".2f", "score": ",.0f"}
_TITLES = ("wins", "adds", "hints", "score")

KEYS = (
    *("setting", "value", "player", "deals", "simulated"),
    *(
        f"{name}{suffix}"
        for name in MEASURES
        for suffix in ("", "_interval", "_difference", "_difference_interval")
    ),
)


def _cell(name: str, data: Data) -> str | None:
    if data["baseline"]:
        return mean_cell(data, name, _FORMS[name])
    return mean_cell(data, f"{name}_difference", f"+{_FORMS[name]}")


COLUMNS = (
    Column("player"),
    Column("variant", lambda data: f"{data['setting']}={str(data['value']).lower()}"),
    *(
        Column(title, partial(_cell, name), numeric=True)
        for title, name in zip(_TITLES, MEASURES, strict=True)
    ),
)


@dataclass(frozen=True)
class Variant:
    setting: str
    value: object

    def position(self, position: pairs.Position) -> pairs.Position:
        """The varied rule wins over what the record says."""
        if self.setting not in _RULES:
            return position
        rules = changed(position.rules, {self.setting: self.value}, "")
        adds = rules.adds if self.setting == "adds" else position.adds_left
        hints = rules.starting_hints if self.setting == "starting_hints" else position.hints_left
        return pairs.Position.of(cell_rows(position.cells, rules.columns), adds, hints, rules)

    def player(self, player: pairs.Player) -> pairs.Player:
        if self.setting == "without_tip":
            return player if self.value == "none" else changed(player, {str(self.value): 0}, "")
        if self.setting in _RULES or (self.value is True and self.setting in TIPS):
            return player  # a tip that is on is heeded as much as this player heeds it
        return changed(player, {self.setting: 0 if self.value is False else self.value}, "")


def compare(
    job: Job,
    vary: Annotated[
        str,
        Option(
            help="A rule or habit and its values, the first being the baseline: adds=3,4,5 or "
            "check_wrap=on,off. without_tip=all switches off each tip in turn.",
            metavar="SETTING=A,B,C",
        ),
    ],
) -> None:
    """What if: play the same deals under other rules or habits, and give paired differences."""
    with blaming("--vary"):
        variants = parse_variants(vary)
        for variant in variants:
            variant.player(pairs.Player())
            variant.position(pairs.Position(b"\x01", 0, 0, job.config.rules))
    names = [
        name
        for name in job.config.players
        if name != "random" or variants[0].setting in (*_RULES, "opening_adds")
    ]

    def work(records: list[Record]) -> list[list[Trial] | str]:
        try:
            return [[trial_of(job, as_dealt(job, records[0]), name, variants) for name in names]]
        except pairs.DealError as error:
            return [f"under --vary {vary}: {error}"]

    def rows() -> Iterator[list[Row]]:
        trials = []
        for ((record, result),) in job.in_chunks(work, 1):
            if isinstance(result, list):
                trials.append(result)
            else:
                yield [invalid_row(record, result)]
        for name, own in zip(names, zip(*trials, strict=True), strict=False):
            yield list(map(Row, comparison_data(name, variants, list(own))))

    note = (
        "A player's first line is its baseline; the others are paired differences from it.\n"
        f"Intervals are 95%, for these deals. {SIMULATED}"
    )
    job.write(Layout(KEYS, COLUMNS, footnote=note), rows())
    say_simulated(job)


def trial_of(
    job: Job, position: pairs.Position, name: str, variants: list[Variant], plays: int = 0
) -> Trial:
    player = job.config.players[name]
    set_ups = [(variant.position(position), variant.player(player)) for variant in variants]
    return pairs.trial(set_ups, plays=plays or job.config.plays, seed=job.seed)


def comparison_data(player: str, variants: list[Variant], trials: list[Trial]) -> Iterator[Data]:
    for at, (variant, result) in enumerate(zip(variants, pairs.compare(trials), strict=True)):
        data = asdict(variant) | {
            "player": player,
            "baseline": at == 0,
            "deals": len(trials),
            "simulated": True,
        }
        for name in MEASURES:
            mean, difference = result.means[name], result.differences[name]
            if name == "win_rate":
                mean = mean.as_chance()
            data |= estimate_data(name, mean, name == "win_rate")
            data |= estimate_data(f"{name}_difference", difference, name == "win_rate")
        yield data


def parse_variants(text: str) -> list[Variant]:
    setting, _, listed = text.partition("=")
    setting = setting.strip().replace("-", "_").rpartition(".")[2]
    setting = "starting_hints" if setting == "hints" else setting
    words = [word.strip() for word in listed.split(",") if word.strip()]
    if setting == "without_tip":
        tips = (
            list(TIPS)
            if words == ["all"]
            else [word.replace("-", "_") for word in words if word != "none"]
        )
        if not tips or not set(tips) <= set(TIPS):
            raise ValueError(f"without_tip takes all, or some of {', '.join(TIPS)}")
        return [Variant(setting, tip) for tip in ("none", *tips)]
    if setting not in (*_RULES, *_HABITS):
        raise ValueError(
            f"{setting!r} can't be varied on one deal; these can: "
            f"{', '.join((*_RULES, *_HABITS, 'without_tip'))}"
        )
    if len(words) < 2:
        raise ValueError(
            f"give two or more values, the baseline first, such as adds=5,4,3; not {text!r}"
        )
    return [Variant(setting, _value(word)) for word in words]


def _value(word: str) -> object:
    try:
        return (
            _SWITCHES[word.lower()]
            if word.lower() in _SWITCHES
            else tomllib.loads(f"v = {word}")["v"]
        )
    except tomllib.TOMLDecodeError:
        return word

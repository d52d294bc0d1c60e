"""noguess pairs score."""

from collections.abc import Callable
from functools import partial

import pairs_logic as pairs

from ..errors import Exit
from ..job import Job, identity
from ..output import terminal
from ..output.rows import Column, Data, Layout, Row, percent, rounded, rounded_chance
from ..reading.model import Record
from .pairs_play import as_dealt, proof_data

SIMULATED = "The players are simulated, with assumed habits; nothing here was measured on people."
RATES = ("win_rate", "out_of_hints")
MEANS = ("adds_used", "hints_used", "score")
PLAYER_KEYS = tuple(key for name in (*RATES, *MEANS) for key in (name, f"{name}_interval"))
KEYS = (
    *(
        "id",
        "level",
        "difficulty",
        "difficulty_interval",
        "band",
        "min_adds",
        "proven",
        "reason",
        "hardships",
        "plays",
        "simulated",
    ),
    *(f"players.{name}.{key}" for name in pairs.PLAYERS for key in PLAYER_KEYS),
)


def estimate_data(name: str, estimate: pairs.Estimate | None, is_chance: bool = False) -> Data:
    if estimate is None:
        return {name: None, f"{name}_interval": None}
    value, *interval = map(rounded_chance if is_chance else partial(rounded, places=3), estimate)
    return {name: value, f"{name}_interval": interval}


def performance_data(performance: pairs.Performance | None) -> Data:
    data: Data = {}
    for name in (*RATES, *MEANS):
        data |= estimate_data(name, getattr(performance, name, None), name in RATES)
    return data


def chance_cell(data: Data, key: str) -> str | None:
    if data[key] is None:
        return None
    low, high = (percent(each) or "" for each in data[f"{key}_interval"])
    return f"{percent(data[key])} ({low.rstrip('%')}–{high})" if low != high else percent(data[key])


def mean_cell(data: Data, key: str, form: str = ".2f") -> str | None:
    if data[key] is None:
        return None
    low, high = data[f"{key}_interval"]
    return f"{data[key]:{form}} ±{(high - low) / 2:{form.lstrip('+')}}"


def _by_player(cell: Callable[[Data], object]) -> Callable[[Data], object]:
    return lambda data: list(map(cell, data["players"].values()))


def _adds_cell(data: Data) -> str:
    if data["min_adds"] is None:
        return "no line" if data["proven"] else "unknown"
    return f"{data['min_adds']}{' proved' if data['proven'] else ' or fewer'}"


def player_columns(*first: Column) -> tuple[Column, ...]:
    """A line for each player."""
    cells: list[tuple[str, Callable[[Data], object]]] = [
        *((column.title, column.cell) for column in first if column.cell),
        ("wins", partial(chance_cell, key="win_rate")),
        ("adds", partial(mean_cell, key="adds_used")),
        ("hints", partial(mean_cell, key="hints_used")),
        ("out of hints", partial(chance_cell, key="out_of_hints")),
        ("score", partial(mean_cell, key="score", form=",.0f")),
    ]
    names = Column("player", lambda data: list(data["players"]))
    return (names, *(Column(title, _by_player(cell), numeric=True) for title, cell in cells))


COLUMNS = (
    Column("id"),
    Column("level", numeric=True),
    Column("difficulty", lambda data: [mean_cell(data, "difficulty", ".1f"), data["band"]]),
    Column("least adds", _adds_cell),
    *player_columns(),
    Column("what makes it hard", lambda data: data["hardships"]),
)


def score(job: Job) -> None:
    """Grade each deal by what it costs simulated players in adds, hints and losses."""
    note = f"{job.config.plays:,} plays each, with 95% intervals. {SIMULATED}"
    job.write(Layout(KEYS, COLUMNS, footnote=note), job.each(partial(score_row, job), 1))
    job.sum_up("deal", "with a clearing line", "without one found")
    say_simulated(job)


def say_simulated(job: Job) -> None:
    if not job.shows_table:
        terminal.say(SIMULATED)


def score_row(job: Job, record: Record) -> Row:
    position, config = as_dealt(job, record), job.config
    line = pairs.solve(position, budget=job.pairs_budget, seed=job.seed)
    scored = pairs.score(position, config.players, plays=config.plays, seed=job.seed)
    data = identity(record) | estimate_data("difficulty", scored.difficulty)
    data |= {"band": scored.band, **proof_data(line), "hardships": pairs.hardships(position)}
    data |= {"plays": config.plays, "simulated": True}
    data["players"] = {name: performance_data(each) for name, each in scored.players.items()}
    return Row(data, Exit.OK if line.found else Exit.FAILED)

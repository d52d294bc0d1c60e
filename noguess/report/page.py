"""index.html: one file, which says what it had to leave out to stay small."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .. import __version__
from ..commands import pairs_score, tatami_grade, tatami_levels
from ..config_text import config_text
from ..output import terminal
from ..output.rows import percent
from . import charts, findings
from .analysis import Analysis
from .exhibits import Exhibit, board_exhibit, deal_exhibit

MOST_LEVELS = 200
MOST_ROWS = 2000
MOST_INVALID = 300
EXHIBIT_BYTES = 2_200_000
TABLE_BYTES = 1_000_000


class TableRow(NamedTuple):
    id: object
    game: str
    level: int | None
    result: str
    passes: bool
    tier: int | None
    difficulty: float | None
    note: str


@dataclass
class _Allowance:
    """Room left on the page."""

    left: int

    def fitting(self, pieces: Iterable[str]) -> list[Markup]:
        """The first pieces, as many as fit."""
        kept = []
        for piece in pieces:
            if (size := len(piece.encode())) > self.left:
                break
            self.left -= size
            kept.append(Markup(piece))
        return kept


def page_text(analysis: Analysis) -> str:
    environment = _environment()
    parts: Any = environment.get_template("parts.html").module
    job, tatami, pairs = analysis.job, analysis.tatami, analysis.pairs
    room = _Allowance(EXHIBIT_BYTES)
    context: dict[str, Any] = {}
    with terminal.progress("drawing", lambda: None) as advance:

        def drawn(exhibit: Exhibit) -> Markup:
            advance(1)
            return Markup(parts.exhibit(exhibit))

        if pairs:
            chosen = [
                *(("Hardest", each) for each in pairs.hardest),
                *(("Easiest", each) for each in pairs.easiest),
            ]
            context["deals"] = _Allowance(EXHIBIT_BYTES // 8).fitting(
                drawn(deal_exhibit(job, *each)) for each in chosen
            )
            context["deals_left_out"] = len(chosen) - len(context["deals"])
            context["pairs_charts"] = charts.pairs_charts(pairs, MOST_LEVELS)
        if tatami:
            context["failing"] = room.fitting(
                drawn(board_exhibit(job, "", each)) for each in tatami.shown_failing
            )
            context["extremes"] = room.fitting(
                parts.level_exhibits(
                    level, [drawn(board_exhibit(job, *each)) for each in _titled(*pair)]
                )
                for level, pair in tatami.extremes.items()
            )
            context["levels"] = [
                tatami_levels.level_data(each, analysis.player)
                for each in tatami.levels[:MOST_LEVELS]
            ]
            context["tatami_charts"] = charts.tatami_charts(tatami, analysis.player, MOST_LEVELS)
    rows = _Allowance(TABLE_BYTES).fitting(map(parts.record_row, _table_rows(analysis)))
    invalid = _Allowance(TABLE_BYTES // 4).fitting(
        map(parts.invalid_row, analysis.invalid[:MOST_INVALID])
    )
    assets = files(__package__) / "templates"
    return environment.get_template("index.html").render(
        context,
        analysis=analysis,
        tatami=tatami,
        pairs=pairs,
        findings=findings.findings(analysis),
        rows=rows,
        invalid=invalid,
        config=_Allowance(TABLE_BYTES // 8).fitting(
            map(Markup.escape, config_text(job.config).splitlines(keepends=True))
        ),
        style=Markup((assets / "page.css").read_text("utf-8")),
        script=Markup((assets / "page.js").read_text("utf-8")),
    )


def _titled(easiest: Any, hardest: Any) -> list[tuple[str, Any]]:
    return [("", easiest)] if easiest is hardest else [("Easiest", easiest), ("Hardest", hardest)]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {
        "short": findings.short,
        "counted": terminal.counted,
        "grouped": "{:,}".format,
        "percent": percent,
        "chance": pairs_score.chance_cell,
        "mean": pairs_score.mean_cell,
        "seconds": tatami_grade.seconds_cell,
        "verdicts": tatami_levels.verdicts_cell,
        "spread": tatami_levels.difficulty_cell,
    }
    environment.globals |= {"version": __version__, "said": findings, "most_levels": MOST_LEVELS}
    return environment


def _table_rows(analysis: Analysis) -> list[TableRow]:
    """Failures come first; if the others are too many, they are thinned out evenly."""
    boards = [
        TableRow(
            each.record.id,
            "Tatami",
            each.record.level,
            each.check.verdict,
            not each.fault,
            each.check.tier,
            each.grade.difficulty if each.grade else None,
            each.fault or (each.grade.band if each.grade else ""),
        )
        for each in (analysis.tatami.boards if analysis.tatami else ())
    ]
    deals = []
    for each in analysis.pairs.deals if analysis.pairs else ():
        data, found = each.data, each.data["min_adds"] is not None
        result = "clearable" if found else "no line" if data["proven"] else "unknown"
        note = data["band"] if found else data["reason"]
        deals.append(
            TableRow(
                data["id"], "Pairs", data["level"], result, found, None, data["difficulty"], note
            )
        )
    invalid = [
        TableRow(
            each.id,
            (each.game or "").capitalize(),
            each.level,
            "invalid",
            False,
            None,
            None,
            each.problem or "",
        )
        for each in analysis.invalid
    ]
    everything = [*boards, *deals, *invalid]
    failing = [row for row in everything if not row.passes][:MOST_ROWS]
    passing = [row for row in everything if row.passes]
    room = min(MOST_ROWS - len(failing), len(passing))
    return failing + [passing[at * len(passing) // room] for at in range(room)]

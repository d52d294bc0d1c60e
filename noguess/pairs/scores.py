"""What each deal costs simulated players."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..calls.arguments import (
    Names,
)
from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..configuration.pairs_section import AUDIENCE
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import short_id
from ..writing.figures import difficulty_text
from ..writing.formats import Format
from ..writing.keys import csv_columns
from ..writing.results import Mean, RecordResult
from ..writing.rows import Column, Layout, Row, invalid_row
from .agreement import SCANNER, agreement_text, disagreement_text
from .judging import counted_records, judged
from .options import chosen_players
from .players import (
    PlayerResult,
    as_dealt_score,
    audience_result,
    averages,
    caveat,
    figures_text,
    judged_player,
    player_columns,
    player_names,
    player_result,
)
from .wording import least_adds_text

MOST_RANKED = 5000
HARDEST_NAMED = 5


class ScoreResult(RecordResult, frozen=True, kw_only=True):
    ok: bool
    difficulty: Mean
    band: str
    min_adds: int | None
    proven: bool
    faults: tuple[pairs.FaultKind, ...]
    reason: str
    """Why it fails; or else, why `min_adds` is the least."""
    hardships: Sequence[str]
    plays: int
    simulated: bool = True
    players: Mapping[str, PlayerResult]


class Scored(NamedTuple):
    record: Record
    check: pairs.Check
    score: pairs.Score
    result: ScoreResult


def _as_dealt(result: ScoreResult) -> Iterable[PlayerResult]:
    return result.players.values()


COLUMNS: tuple[Column[ScoreResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("band"),
    Column("least adds", lambda result: least_adds_text(result.min_adds, result.proven)),
    Column("player", lambda result: list(result.players)),
    Column(
        "difficulty",
        lambda result: [difficulty_text(player.cost) for player in _as_dealt(result)],
        numeric=True,
    ),
    *player_columns(_as_dealt),
    Column("what makes it hard", lambda result: "; ".join(result.hardships)),
    Column("why it fails", lambda result: None if result.ok else result.reason),
)


@public_call(GameName.PAIRS)
def score(
    call: Call, *, id: str | int | None = None, player: Names | None = None
) -> Results[ScoreResult]:
    """Grade each deal by what it costs simulated players in adds, hints and losses.

    `id` picks one deal. `player` names those to give figures for; by default, all. Returns a
    ScoreResult for each deal.
    """
    call.input.only_id = id
    config, is_table, deals = call.config, call.output.format is Format.TABLE, list[Scored]()
    shown = chosen_players(player, player_names(call.setup))
    shown = [judged_player(shown)] if is_table and not player else shown

    unshown = [] if player else [SCANNER]  # to tell whether it disagrees

    def rows() -> Iterator[list[Row]]:
        records, count = counted_records(call)

        def work(record: Record) -> tuple[Record, Scored | None]:
            if record.problem:
                return record, None
            return record, scored(call.setup, count, shown, call.input.as_dealt(record), unshown)

        for record, deal in call.each(work, records):
            if deal and (is_table or call.output.keeps_results or len(deals) < MOST_RANKED):
                deals.append(deal)
            yield [Row(deal.result, Status.of(deal.check.ok)) if deal else invalid_row(record)]

    def footnote() -> str:
        method = (
            f"Each deal had {config.plays:,} plays. Difficulty is that of the row's player; the "
            f"band is by the {GRADER} player's."
        )
        return "\n".join([*_summary(call.setup, shown, deals), method, caveat(config, shown)])

    results = call.output.collect(
        Layout(csv_columns(ScoreResult, players=shown), COLUMNS, footnote=footnote), rows()
    )
    results.sum_up("deal", "ok")
    scores = [deal.score for deal in deals[:MOST_RANKED]]
    for line in filter(None, [agreement_text(scores, shown), disagreement_text(scores)]):
        call.messages.say(line)
    call.output.say_footnote(caveat(config, shown))
    return results


def _summary(setup: Setup, shown: Sequence[str], deals: Sequence[Scored]) -> Iterator[str]:
    if len(deals) < 2:
        return
    scores = [deal.score for deal in deals]
    difficulty = pairs.pool(scores).difficulty
    overall = f"difficulty {difficulty_text(difficulty)} for {GRADER}"
    yield f"Averages over {len(deals):,} deals: {overall}."
    for name, average in averages(setup, shown, scores).items():
        yield f"  {name}: {figures_text(average)}"
    hardest = nlargest(HARDEST_NAMED, deals, key=lambda deal: deal.result.difficulty.value)
    named = (f"{short_id(deal.result.id)} ({deal.result.difficulty.value:.1f})" for deal in hardest)
    yield f"The hardest for {GRADER}, by these plays: {', '.join(named)}.\n"


def scored(
    setup: Setup, deals: int, shown: Sequence[str], record: Record, unshown: Sequence[str] = ()
) -> Scored:
    """Judge a deal, and have the players play it. `deals` is how many are judged in all."""
    position, config, check = record.position, setup.config, judged(setup, deals, record)
    line, score = check.line, as_dealt_score(setup, position, [*shown, *unshown])
    result = ScoreResult(
        record.id,
        record.level,
        ok=check.ok,
        difficulty=score.difficulty,
        band=score.band,
        min_adds=line.min_adds,
        proven=line.proven,
        faults=check.kinds,
        reason=check.reason or line.reason,
        hardships=tuple(pairs.hardships(position)),
        plays=config.plays,
        players={name: _figures(setup, name, score, line) for name in shown},
    )
    return Scored(record, check, score, result)


def _figures(setup: Setup, name: str, score: pairs.Score, line: pairs.Solution) -> PlayerResult:
    if not (setup.config.audience and name == AUDIENCE):
        return player_result(score.players[name])
    if line.proven and not line.found:
        return PlayerResult(Estimate(0.0, 0.0, 0.0))
    return audience_result(setup, [score])

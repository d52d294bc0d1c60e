"""What can be played in a position, and what is best."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from textwrap import fill

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic.game.moves import square_name, squares_of
from pairs_logic.search.solving import solve_by_a_pair

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.keys import Inline, Result, csv_columns
from ..writing.results import heading
from ..writing.rows import Layout, Row
from .replays import ReplayResult, ending_text, replay_result
from .wording import LINE_WORDS, adds_left_text, adds_needed_text, board_lines, line_row, pair_words


class HintResult(Result, frozen=True, kw_only=True):
    """After an illegal move, there is no advice."""

    game: Inline[ReplayResult]
    pairs: Sequence[str] = ()
    connections: Mapping[str, str] | UnsetType = UNSET
    at_once: int | UnsetType = UNSET
    alone: Sequence[str] | UnsetType = UNSET
    best: str | None = None
    min_adds: int | UnsetType | None = UNSET
    proven: bool | UnsetType = UNSET
    losing: Sequence[str] | UnsetType = UNSET
    undecided: Sequence[str] | UnsetType = UNSET
    """Pairs of which the search couldn't tell whether they lose."""
    shown: str | UnsetType | None = UNSET
    """The pair that the game's hint shows, unless the rules have it drawn at random."""


@public_call(GameName.PAIRS, lacks=["plays"])
def hint(call: Call) -> Results[HintResult]:
    """List the legal pairs after a record's moves, name those that lose, and recommend a move.

    Returns a HintResult for each record. One fails if no clearing line is found from there.
    """

    def work(record: Record) -> Row:
        game, fault = pairs.replay(record.position, record.moves)
        if fault:
            result = replay_result(record, game, fault)
            return Row(
                HintResult(game=result),
                Status.FAILED,
                partial(ending_text, record, result),
                "with an illegal move",
            )
        sight = pairs.look(game.position)
        line = solve_by_a_pair(game.position, budget=call.setup.pairs_budget, seed=call.setup.seed)
        losing = pairs.losing_pairs(
            game.position, budget=call.setup.pairs_budget, seed=call.setup.seed
        )
        advice = partial(_advice, record, game, sight, line, losing)
        return line_row(hint_result(record, game, sight, line, losing), line, advice)

    results = call.output.collect(Layout(csv_columns(HintResult)), call.rows_by_record(work, 8))
    results.sum_up("position", *LINE_WORDS)
    return results


def hint_result(
    record: Record,
    game: pairs.Game,
    sight: pairs.Sight,
    line: pairs.Solution,
    losing: pairs.LosingPairs,
) -> HintResult:
    return HintResult(
        game=replace(replay_result(record, game, None), reason=line.reason),
        pairs=list(map(str, sight.pairs)),
        connections={str(pair): pair.connection for pair in sight.pairs},
        at_once=sight.at_once,
        alone=list(map(square_name, sight.alone)),
        best=line.moves[0] if line.moves else None,
        min_adds=line.min_adds,
        proven=line.proven,
        losing=list(map(str, losing.losing)),
        undecided=list(map(str, losing.undecided)),
        shown=str(shown) if (shown := _shown(game)) else None,
    )


def _shown(game: pairs.Game) -> pairs.Pair | None:
    return None if game.rules.hint_shows is pairs.HintShows.RANDOM else game.hinted()


def _on_losing(game: pairs.Game, count: int, losing: pairs.LosingPairs) -> Iterator[str]:
    if len(losing.losing) == count:
        return  # the game is lost already, as the last line says
    if losing.losing:
        yield fill(
            f"No clearing line is left after {', '.join(map(str, losing.losing))}.",
            90,
            break_on_hyphens=False,
        )
    if losing.undecided:
        pairs_left = counted(len(losing.undecided), "pair")
        yield f"The search couldn't tell for {pairs_left}; a larger --budget may."
    elif not losing.losing:
        yield "No pair loses: a clearing line is left after each."
    if shown := _shown(game):
        yield f"The game's hint shows {shown}{', which loses' * (shown in losing.losing)}."


def _advice(
    record: Record,
    game: pairs.Game,
    sight: pairs.Sight,
    line: pairs.Solution,
    losing: pairs.LosingPairs,
) -> str:
    if not game.cells:
        return f"{heading(record)}  cleared  score {game.score:,}"
    lines = [f"{heading(record)}  {game.status}  {adds_left_text(game.position.add_limit)}"]
    lines += board_lines(game.rows, squares_of(line.moves[0]) if line.moves else ())
    marks = dict.fromkeys(losing.losing, " (loses)") | dict.fromkeys(losing.undecided, " (unknown)")
    lines += [f"  {pair}  {pair_words(game, pair)}{marks.get(pair, '')}" for pair in sight.pairs]
    lines.append(f"{counted(len(sight.pairs), 'pair')}; {sight.at_once} could be taken at once.")
    if sight.alone:
        lines.append(fill(f"No partner in sight: {', '.join(map(square_name, sight.alone))}.", 90))
    lines += _on_losing(game, len(sight.pairs), losing)
    if line.moves:
        best = f"Best: {line.moves[0]}, which keeps open a line with {adds_needed_text(line)}."
    else:
        best = f"There is no move to recommend, as {line.reason}."
    return "\n".join([*lines, best])

"""The boards and deals that the report draws, each with its steps."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.game.moves import squares_of
from tatami_logic.model.rules import Trouble
from tatami_logic.model.terms import Mark, Square

from ..calls.setup import Setup
from ..pairs.scores import Scored, ScoreResult
from ..pairs.wording import play_in_words
from ..reading.model import Record
from ..tatami.checks import CheckResult
from ..tatami.grades import GradeResult
from ..tatami.pictures import Picture, picture_of, way_past_stall
from ..tatami.repairs import SLOW_TO_REPAIR, Mended, changes_of
from .graded import Graded

MOST_SQUARES_STEPPED = 2000
"""Every step of a Pairs line carries its board, so a line grows as the square of this."""


class ProofFrame(Struct, frozen=True, omit_defaults=True):
    label: str
    text: str
    focus: Sequence[Square]
    place: Sequence[Mark] = ()
    remove: Sequence[Mark] = ()
    reasons: Sequence[str] = ()
    stall: Sequence[tuple[int, int, str]] = ()


class BoardExhibit(Struct, frozen=True):
    check: CheckResult
    grade: GradeResult
    picture: Picture
    steps: Sequence[ProofFrame]
    repair: str | None = None
    repaired: Picture | None = None
    way_on: tuple[Picture, tatami.Step] | None = None
    too_hard: tatami.Step | None = None
    """The first step above the highest tier allowed, which `picture` then shows."""


class MoveFrame(Struct, frozen=True):
    label: str
    text: str
    focus: Sequence[Square]
    rows: Sequence[str]
    move: str


class DealExhibit(Struct, frozen=True):
    """It has no steps if its board grows too large to draw."""

    score: ScoreResult
    position: pairs.Position
    steps: Sequence[MoveFrame]


def board_exhibit(setup: Setup, board: Graded, repair: Mended | None = None) -> BoardExhibit:
    record, ruling, checked = board.record, board.ruling, board.checked
    check = ruling.check
    is_allowed = ruling.is_solved and not check.tier
    budget = setup.tatami_budget if is_allowed else 0  # only a way past the stall needs any
    proof = tatami.explain(
        check.board, without=setup.config.without, budget=budget, beyond=is_allowed
    )
    picture, ending = picture_of(ruling), check.trouble
    if check.reached and check.trouble and proof.trouble and proof.verdict is check.verdict:
        # Steps in another order may meet another contradiction, so tell only of the one shown.
        ending, picture = proof.trouble, Picture(check.board, proof.shown, proof.marked)
        if check.trouble.squares:
            reason = str(checked.reason).replace(
                check.trouble.text, f"the techniques reach {ending.text}"
            )
            checked = replace(checked, reason=reason)
    frames = tuple(_proof_frames(proof, check.verdict, ending))
    exhibit = BoardExhibit(checked, board.timed, picture, frames)
    if ruling.is_solved:
        return exhibit
    if check.tier:
        picture, step = _first_step_above(setup.config.max_tier, proof)
        exhibit = replace(exhibit, picture=picture, too_hard=step)
    is_small = check.board.blanks <= SLOW_TO_REPAIR
    words, repaired = _repair_shown(record, check, repair)
    way = way_past_stall(setup, check) if is_small and not check.tier else None
    return replace(exhibit, repair=words, repaired=repaired, way_on=way)


def _first_step_above(tier: int, proof: tatami.Proof) -> tuple[Picture, tatami.Step]:
    writing = [step for step in proof.steps if step.place]
    index = next(index for index, step in enumerate(writing) if (step.tier or 0) > tier)
    written = {mark[:2]: str(mark[2]) for step in writing[:index] for mark in step.place}
    step = writing[index]
    return Picture(proof.board, written, [mark[:2] for mark in step.place]), step


def _proof_frames(
    proof: tatami.Proof, verdict: str, ending: Trouble | None
) -> Iterator[ProofFrame]:
    for move in proof.moves():
        steps = (*move.reasons, move.step)
        yield ProofFrame(
            move.step.label,
            move.step.sentence,
            tuple(
                dict.fromkeys(
                    [*move.step.focus, *(square for step in steps for square in step.cited)]
                )
            ),
            move.step.place,
            tuple(mark for step in steps for mark in step.remove),
            tuple(line.strip() for line in move.lines() if line != move.step.sentence),
        )
    if ending and proof.steps:
        stall = tuple((*square, numbers) for square, numbers in proof.stall.items())
        yield ProofFrame(
            verdict, f"The steps end here: {ending.text}.", ending.squares, stall=stall
        )


def _repair_shown(
    record: Record, check: tatami.Check, mended: Mended | None
) -> tuple[str | None, Picture | None]:
    """With the solution that it leads to."""
    if mended is None:
        return "none is searched for here, as the board is so large", None
    words, repair = changes_of(record, mended).reason, mended.repair
    if not (changed := tuple(dict.fromkeys(mark[:2] for mark in (*repair.added, *repair.removed)))):
        return words, None
    solved = mended.ruling.check
    if check.solutions and solved.solution not in check.solutions:
        words = f"{words}. That leads to a third solution, not to either of the two shown below"
    return words, Picture(repair.board, solved.shown, changed)


def deal_exhibit(deal: Scored) -> DealExhibit:
    position = deal.record.position
    game, steps = pairs.Game(position), []
    for move in deal.check.line.moves:
        rows, live, focus = game.rows, game.position.live, squares_of(move)
        words = play_in_words(game, move)
        if len(game.cells) > MOST_SQUARES_STEPPED:
            return DealExhibit(deal.result, position, ())
        if not focus:  # an add is shown made, with its copies marked
            places = (
                divmod(index, position.rules.columns) for index in range(len(game.cells))[-live:]
            )
            rows, focus = game.rows, tuple((row + 1, column + 1) for row, column in places)
        label, text = f"{move}, score {game.score:,}", f"{words[0].upper()}{words[1:]}."
        steps.append(MoveFrame(label, text, focus, rows, move))
    end = MoveFrame(f"score {game.score:,}", "The board is empty.", (), (), "")
    return DealExhibit(deal.result, position, (*steps, end))

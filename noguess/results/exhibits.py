"""The boards and deals that the report draws, each with its steps."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.moves import squares_of
from tatami_logic.terms import Mark, Square

from ..reading.model import Record
from .base import Setup
from .checks import CheckResult
from .games import play_in_words
from .grades import GradeResult
from .repairs import changes_of
from .scores import Scored, ScoreResult

MOST_SQUARES_STEPPED = 2000
"""Every step of a Pairs line carries its board, so a line grows as the square of this."""


class Picture(Struct, frozen=True):
    board: tatami.Board
    shown: Mapping[Square, str] | None = None
    marked: Sequence[Square] = ()


class ProofFrame(Struct, frozen=True):
    label: str
    text: str
    focus: Sequence[Square]
    place: Sequence[Mark] = ()
    remove: Sequence[Mark] = ()
    reasons: Sequence[str] = ()


class BoardExhibit(Struct, frozen=True):
    check: CheckResult
    grade: GradeResult
    picture: Picture
    steps: Sequence[ProofFrame]
    repair: str | None = None
    repaired: Picture | None = None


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


def picture_of(record: Record, check: tatami.Check, is_allowed: bool = False) -> Picture:
    """The board with its trouble marked, if it has any. An allowed stall is no trouble."""
    if not (check.tier or is_allowed):
        return Picture(check.board, check.shown, check.marked)
    wrong = tatami.Gate().judge(check, solution=record.solution).differs_at
    solution = dict(zip(check.board.room.squares, "".join(check.solution or ()), strict=True))
    return Picture(check.board, solution if wrong else None, wrong)


def way_past_stall(setup: Setup, check: tatami.Check) -> tuple[Picture, tatami.Step] | None:
    """The first deduction beyond the help page, with its line or its square marked."""
    if not (check.beyond and (stalled := check.stalled)):
        return None
    without, budget = setup.config.without, setup.tatami_budget
    hint = tatami.hint(stalled, without=without, budget=budget, beyond=True)
    picture = Picture(check.board, check.shown, hint.marked)
    return (picture, hint.deduction) if hint.deduction else None


def proof_frames(setup: Setup, check: tatami.Check) -> tuple[ProofFrame, ...]:
    # The verdict is known, so the search needn't run again.
    proof = tatami.explain(check.board, without=setup.config.without, budget=0)
    frames = [
        ProofFrame(
            move.step.label,
            move.step.text,
            move.step.focus,
            move.step.place,
            tuple(mark for step in (*move.reasons, move.step) for mark in step.remove),
            tuple(step.text for step in move.reasons),
        )
        for move in proof.moves()
    ]
    ending = proof.trouble if proof.verdict is tatami.Verdict.UNSOLVABLE else check.trouble
    if frames and ending:
        text = f"The steps end here: {ending.text}."
        frames.append(ProofFrame(check.verdict, text, ending.squares))
    return tuple(frames)


def repair_shown(repair: tatami.Repair | None) -> tuple[str | None, Picture | None]:
    if repair is None:
        return "left out for so large a board; noguess tatami repair searches for it", None
    changed = tuple(dict.fromkeys(mark[:2] for mark in (*repair.added, *repair.removed)))
    return changes_of(repair).reason, Picture(repair.board, marked=changed) if changed else None


def deal_exhibit(deal: Scored) -> DealExhibit:
    position = deal.record.position
    game, steps = pairs.Game(position), []
    for move in deal.line.moves:
        if len(game.cells) > MOST_SQUARES_STEPPED:
            return DealExhibit(deal.result, position, ())
        rows = game.rows
        words = play_in_words(game, move)
        label, text = f"{move}, score {game.score:,}", f"{words[0].upper()}{words[1:]}."
        steps.append(MoveFrame(label, text, squares_of(move), rows, move))
    return DealExhibit(deal.result, position, tuple(steps))

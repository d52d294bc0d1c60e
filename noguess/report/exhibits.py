"""The boards and deals that the page draws, each with its steps."""

from dataclasses import dataclass, field

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.moves import squares_of

from ..commands.pairs_play import play_in_words
from ..commands.tatami_check import disagreements
from ..commands.tatami_make import repair_data
from ..job import Job
from ..output.rows import Data
from .boards import Graded
from .deals import Scored

MOST_SQUARES_STEPPED = 2000
"""Every step of a Pairs line carries its board, so a line grows as the square of this."""


@dataclass(frozen=True)
class Exhibit:
    """`drawing` and `repaired` are SVG made here, with none of the user's text in them."""

    title: str
    subject: Graded | Scored
    drawing: str
    steps: list[Data] = field(default_factory=list)
    repaired: str = ""
    repair: str = ""


def board_exhibit(job: Job, title: str, board: Graded) -> Exhibit:
    record, check = board.record, board.check
    # The verdict is known, so the search needn't run again.
    proof = tatami.explain(record.board, without=job.config.without, budget=0)
    steps = [
        {
            "place": move.step.place,
            "remove": [mark for step in (*move.reasons, move.step) for mark in step.remove],
            "focus": move.step.focus,
            "reasons": [step.text for step in move.reasons],
            "text": move.step.text,
            "label": f"{move.step.technique}, tier {move.step.tier}",
        }
        for move in proof.moves()
    ]
    if check.tier:
        wrong = disagreements(record, check)
        return Exhibit(
            title, board, tatami.svg(record.board, check.shown if wrong else None, wrong), steps
        )
    ending = proof.trouble if proof.verdict is tatami.Verdict.UNSOLVABLE else check.trouble
    if steps and ending:
        text = f"The steps end here: {ending.text}."
        steps.append(
            {
                "place": (),
                "remove": (),
                "focus": ending.squares,
                "text": text,
                "label": check.verdict,
            }
        )
    drawing = tatami.svg(record.board, check.shown, check.marked)
    if not board.repair:
        left_out = "left out for so large a board; noguess tatami repair searches for it"
        return Exhibit(title, board, drawing, steps, repair=left_out)
    changed = [mark[:2] for mark in (*board.repair.added, *board.repair.removed)]
    repaired = tatami.svg(board.repair.board, marked=dict.fromkeys(changed)) if changed else ""
    return Exhibit(title, board, drawing, steps, repaired, repair_data(board.repair)["reason"])


def deal_exhibit(job: Job, title: str, deal: Scored) -> Exhibit:
    position = deal.record.position
    game, steps = pairs.Game(position), []
    for move in pairs.solve(position, budget=job.pairs_budget, seed=job.seed).moves:
        if len(game.cells) > MOST_SQUARES_STEPPED:
            return Exhibit(title, deal, "")
        rows = game.rows
        text = play_in_words(game, move)
        label = f"{move}, score {game.score:,}"
        steps.append(
            {
                "rows": rows,
                "focus": squares_of(move),
                "move": move,
                "text": f"{text[0].upper()}{text[1:]}.",
                "label": label,
            }
        )
    return Exhibit(title, deal, pairs.svg(position), steps)

"""One board, told in full: its faults, its repair, its proof and what each round costs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

import tatami_logic as tatami
from tatami_logic import FaultKind, Ruling, Verdict
from tatami_logic.model.terms import Square, listing
from tatami_logic.proofs.round_costs import Round, round_costs
from tatami_logic.proofs.walkthrough import writing_steps

from ..calls.setup import Setup
from ..reading.model import Record
from ..text import counted, plain
from ..writing.account import Account, Frame, Label, RoundRow, View, address_of, as_sentence
from ..writing.figures import percent
from .grades import GradeResult, seconds_cell, time_caveat
from .pictures import way_past_stall
from .repairs import SLOW_TO_REPAIR, Mended, changes_of, mended

_ENDING = "The steps end here: "
_SHADED = {
    Verdict.STUCK: "The techniques stall here. A shaded square shows the numbers that it may hold.",
    Verdict.AMBIGUOUS: "Both numbers fit each shaded square: a/b is one solution, and the other.",
    Verdict.UNSOLVABLE: "A rule breaks in the shaded squares. For the given to blame, see Repair.",
}
_SHADED[Verdict.UNKNOWN] = _SHADED[Verdict.STUCK]


def repair_to_show(setup: Setup, record: Record, ruling: Ruling) -> Mended | None:
    """Return the repair of a board that the techniques don't solve, unless it would be slow."""
    if ruling.is_solved or record.board.blanks > SLOW_TO_REPAIR:
        return None
    return mended(setup, record, ruling)


def board_summary(record: Record, ruling: Ruling, graded: GradeResult) -> Account:
    """Return a board's account with only its faults and its figures, which cost nothing more."""
    return Account(
        address=address_of(record.id),
        name=plain(record.id),
        game="Tatami",
        level=record.level,
        faults=[f"{fault.sentence}." for fault in ruling.faults],
        facts=list(_facts(graded)),
    )


def board_account(
    setup: Setup, record: Record, ruling: Ruling, graded: GradeResult, repair: Mended | None
) -> Account:
    board, without = record.board, setup.config.without
    rounds = round_costs(board, without) if ruling.grade else []
    proof = _proof(setup, ruling.check, ruling.is_solved)
    views = [
        *_fault_views(setup, record, ruling),
        *([] if ruling.is_solved else [_repair_view(record, ruling.check, repair)]),
        View("Proof", proof) if proof else View("Board", [Frame("There is no step to take.")]),
    ]
    account = replace(
        board_summary(record, ruling, graded),
        why=list(_why(rounds)),
        caveat=time_caveat(setup.config, graded.player) if graded.seconds else "",
        rows=board.givens,
        columns=board.room.width,
        mats=[(mat[0], mat[-1]) for mat in board.room.mats],
        views=views,
        rounds=list(map(_round_row, rounds)),
    )
    return _with_one_contradiction(account, ruling.check, proof)


def _with_one_contradiction(account: Account, check: tatami.Check, proof: list[Frame]) -> Account:
    """Steps in another order may meet another contradiction, so tell only of the proof's."""
    is_met = check.verdict is Verdict.UNSOLVABLE and check.reached
    if not (is_met and check.trouble and check.trouble.squares):
        return account
    *steps, end = proof
    met = f"the techniques reach {end.text.removeprefix(_ENDING).removesuffix('.')}"
    written = [(row, column, str(n)) for step in steps for row, column, n in step.place]
    fault = View("Fault", [Frame(_SHADED[check.verdict], marked=end.marked, shown=written)])
    faults = [sentence.replace(check.trouble.text, met) for sentence in account.faults]
    return replace(account, faults=faults, views=[fault, *account.views[1:]])


def _facts(graded: GradeResult) -> Iterator[tuple[str, str]]:
    yield "Verdict", graded.verdict
    if graded.difficulty is None:
        return
    yield "Difficulty", f"{graded.difficulty:,} ({graded.band_text})"
    yield "Needs", f"tier {graded.tier}" if graded.tier else str(graded.beyond)
    yield "Rounds", str(graded.rounds)
    if graded.leans_on_assumed:
        without = graded.difficulty_as_written
        yield "Without mat-place and mat-supply", "it stalls" if without is None else f"{without:,}"
    yield f"Seconds, estimated for {graded.player}", str(seconds_cell(graded))
    if graded.finish_chance is not None:
        yield f"Chance within {graded.clock:g} s", str(percent(graded.finish_chance))


def _why(rounds: Sequence[Round]) -> Iterator[str]:
    if not (dear := [one for one in rounds if one.is_dear]):
        return
    share = percent(sum(one.cost for one in dear) / sum(one.cost for one in rounds))
    if all(one.tier == 1 for one in rounds):
        yield "Every number is found by looking at one mat, so the cost is only in the searching."
    numbers = listing([_number(one) for one in dear])
    which = f"Rounds {numbers} cost" if dear[1:] else f"Round {numbers} costs"
    yield f"{which} most, with {share} of its difficulty. If players stick, it is likeliest there."
    for one in sorted(dear, key=lambda one: -one.cost):
        example = f" For one, {one.example.sentence}" if one.example else ""
        yield (
            f"Round {_number(one)} costs {one.cost:,}: it needs {_needs(one)}, which finds "
            f"{len(one.writes)} of the {counted(one.empty, 'empty square')}.{example}"
        )


def _number(one: Round) -> str:
    last = one.number + sum(one.passes) - 1
    return f"{one.number}–{last}" if last > one.number else str(one.number)


def _needs(one: Round) -> str:
    if one.tier:
        return f"tier {one.tier}"
    passes = zip(one.passes, tatami.BeyondTechnique, strict=True)
    return " and ".join(f"{counted(n, 'pass', 'passes')} of {name}" for n, name in passes if n)


def _round_row(one: Round) -> RoundRow:
    example = _step_frame(one.example) if one.example else None
    return RoundRow(
        _number(one), _needs(one), one.empty, one.weight, one.writes, one.is_dear, example
    )


def _proof(setup: Setup, check: tatami.Check, is_solved: bool) -> list[Frame]:
    without = setup.config.without
    if check.tier:
        return list(map(_step_frame, writing_steps(check.board, without, 0)))
    budget = setup.tatami_budget if is_solved else 0  # only a way past the stall needs any
    proof = tatami.explain(check.board, without=without, budget=budget, beyond=is_solved)
    frames = [_step_frame(step) for step in proof.steps if step.place or step.is_beyond]
    ending = proof.trouble if proof.verdict is check.verdict else check.trouble
    if ending and not is_solved:
        text, stall = f"{_ENDING}{ending.text}.", _labels(proof.stall)
        frames.append(Frame(text, check.verdict, marked=ending.squares, shown=stall))
    return frames


def _step_frame(step: tatami.Step) -> Frame:
    text, *lines = step.lines()
    struck: dict[Square, str] = {}
    for row, column, number in step.remove:
        struck[row, column] = f"{struck.get((row, column), '×')}{number}"
    return Frame(
        text,
        step.label,
        step.label.partition(",")[0],
        lines,
        lit=list(dict.fromkeys([*step.focus, *step.cited])),
        marked=list(struck),
        place=step.place,
        shown=_labels(struck),
    )


def _labels(shown: Mapping[Square, str], givens: Iterable[Square] = ()) -> list[Label]:
    given = set(givens)
    return [(*square, text) for square, text in shown.items() if square not in given]


def _fault_views(setup: Setup, record: Record, ruling: Ruling) -> Iterator[View]:
    """Faults of level or of target have no place on the board, so they are only told."""
    check, givens = ruling.check, record.board.numbers
    for fault in ruling.faults:
        if fault.kind is FaultKind.WRONG_SOLUTION:
            yield View("Stated solution", [_wrong_solution(record, check, fault.squares)])
        elif fault.kind is FaultKind.ABOVE_MAX_TIER:
            yield View("Too hard", [_first_step_too_hard(setup, record.board)])
        elif fault.kind.concerns_logic:
            text = _SHADED[check.verdict] if check.marked else as_sentence(fault.sentence)
            shown = _labels(check.shown, givens)
            yield View("Fault", [Frame(text, marked=check.marked, shown=shown)])
            is_quick = record.board.blanks <= SLOW_TO_REPAIR
            if is_quick and (way := way_past_stall(setup, check)):
                frame = replace(_step_frame(way[1]), marked=way[0].marked, lit=(), shown=shown)
                yield View("Past the stall", [frame])


def _wrong_solution(record: Record, check: tatami.Check, wrong: Sequence[Square]) -> Frame:
    squares = record.board.room.squares
    right = dict(zip(squares, "".join(check.solution or ()), strict=True))
    stated = dict(zip(squares, "".join(record.solution or ()), strict=True))
    both = {square: f"{stated[square]}→{right[square]}" for square in wrong}
    shown = _labels(right, [*record.board.numbers, *wrong]) + _labels(both)
    text = "A shaded square shows the number that the record states, and then the right one."
    return Frame(text, marked=wrong, shown=shown)


def _first_step_too_hard(setup: Setup, board: tatami.Board) -> Frame:
    steps = writing_steps(board, setup.config.without, 0)
    index = next(n for n, step in enumerate(steps) if (step.tier or 0) > setup.config.max_tier)
    written = {mark[:2]: str(mark[2]) for step in steps[:index] for mark in step.place}
    frame = _step_frame(steps[index])
    label = f"The first step above the highest tier allowed: {frame.label}"
    return replace(frame, label=label, shown=_labels(written))


def _repair_view(record: Record, check: tatami.Check, found: Mended | None) -> View:
    if found is None:
        text = "No repair is searched for here, as the board is so large. Use tatami repair."
        return View("Repair", [Frame(text)])
    repair, solved = found.repair, found.ruling.check
    text = as_sentence(changes_of(record, found).reason or "no change of givens was found")
    if not (changed := [mark[:2] for mark in (*repair.added, *repair.removed)]):
        return View("Repair", [Frame(text)])
    if check.solutions and solved.solution not in check.solutions:
        text = f"{text} That leads to a third solution, not to either of the two that were found."
    shown = _labels(solved.shown, repair.board.numbers)
    return View("Repair", [Frame(text, marked=changed, shown=shown, rows=repair.board.givens)])

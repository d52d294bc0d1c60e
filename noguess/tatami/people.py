"""What a fit says of each person in a log."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import tatami_logic as tatami
from tatami_logic.difficulty.ladders import sample_grades
from tatami_logic.difficulty.people import Surprise, typical_level

from ..calls.call import Call
from ..text import short, short_id
from ..writing.figures import percent

PEOPLE_LISTED = 30
_SQUARES_SAMPLED = 2000


def on_people(
    call: Call,
    fit: tatami.Calibration,
    plays: Sequence[tatami.Play],
    ids: Mapping[Hashable, object],
) -> Iterator[str]:
    """Yield a table of the people, and the plays that the model least expected."""
    people = fit.people
    if 0 < len(people) <= PEOPLE_LISTED:
        boards = _boards_by_level(call, plays)
        yield "How each player did. Pace is their time as a multiple of the fitted model's:"
        yield f"{'player':16} plays  pace  typically gets to"
        for person in sorted(people, key=lambda person: person.pace):
            level = f"level {typical_level(fit.model, person.pace, boards)}" if boards else ""
            name = short(person.name, 16)
            yield f"{name:16} {person.plays:5,} {person.pace:5.2f}  {level}".rstrip()
    elif people:
        paces = [person.pace for person in people]
        yield f"The players took from {min(paces):.2f} to {max(paces):.2f} times the typical time."
    yield "The plays that the model least expected:"
    for surprise in fit.surprises:
        yield f"  {_as_told(surprise, ids)}"


def _boards_by_level(
    call: Call, plays: Sequence[tatami.Play]
) -> dict[int, list[tuple[tatami.Grade, float]]]:
    """Return each level's logged boards, or else the generator's, as far as any can be made."""
    logged = defaultdict(list)
    for play in plays:
        logged[play.level].append(play)
    gate = replace(call.gate, allow=None)
    sample = cache(
        partial(sample_grades, _SQUARES_SAMPLED, gate, call.setup.seed, call.workers.map)
    )
    boards = {}
    for number, level in call.config.schedule.items():
        clock = level.clock or 0
        try:
            boards[number] = [
                (play.grade, play.clock or clock) for play in logged[number][:200]
            ] or [(grade, clock) for grade in sample(replace(level, clock=None))]
        except (tatami.UnreachableTarget, ValueError):
            return {}
    return boards


def _as_told(surprise: Surprise, ids: Mapping[Hashable, object]) -> str:
    play = surprise.play
    who = "someone" if play.player is None else short(play.player, 16)
    did = "finished" if play.outcome is tatami.Outcome.FINISHED else "hadn't finished"
    side = "slow" if play.seconds > surprise.expected else "quick"
    return (
        f"{who} {did} {short_id(ids[play.board])} in {play.seconds:,.0f} s, where "
        f"{surprise.expected:,.0f} s was expected; "
        f"{percent(surprise.chance, 1)} of plays are so {side}."
    )

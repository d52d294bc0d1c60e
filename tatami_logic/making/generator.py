"""Fresh boards, made with the same techniques that check them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count as naturals

from noguess_core.arguments import Mapper, require
from noguess_core.seeds import seed_from_text

from ..model.board import Board
from ..model.levels import Level
from ..model.room import Room, shape_name
from ..model.symmetry import Symmetry
from ..model.terms import DEFAULT_BUDGET, TIERS, Technique, listing, switched_off
from .order import Candidate, Order

_DIGS_PER_STEERING = 60  # steering a board in vain takes as long as digging so many
_LEAST_TRIES = 10


class UnreachableTarget(Exception):
    """The generator gave up. The message says what it reached."""


@dataclass
class _Misses:
    """The tries since the last board that met the target."""

    tries: int = 0
    repeats: int = 0
    other_kinds: int = 0
    tiers: set[int] = field(default_factory=set)
    difficulties: list[int] = field(default_factory=list)

    @property
    def effort(self) -> int:
        return self.tries + _DIGS_PER_STEERING * max(len(self.difficulties) - self.repeats, 0)

    def describe(self) -> str:
        parts = []
        if self.tiers:
            parts.append(f"reached tier {listing(sorted(self.tiers))}")
        if self.difficulties:
            parts.append(f"had difficulty {min(self.difficulties)} to {max(self.difficulties)}")
        if self.other_kinds:
            parts.append(f"gave {self.other_kinds:,} boards that are not of that kind")
        if self.repeats:
            parts.append(f"gave {self.repeats:,} repeats of earlier boards")
        return f"the last {self.tries:,} tries {listing(parts or ['gave no logic board'])}"


def generate(
    level: Level,
    count: int = 1,
    *,
    seed: int | str = 0,
    without: Iterable[str] = (),
    unique_only: bool = False,
    budget: int = DEFAULT_BUDGET,
    seen: set[bytes] | None = None,
    mapper: Mapper = map,
    max_tier: int = 3,
    teach: str | None = None,
    symmetry: str | None = None,
    rooms: Iterable[Room] = (),
) -> Iterator[Board]:
    """Yield `count` different boards for a level, or raise UnreachableTarget on the way.

    Each meets the level's targets, with its extra givens. It is `logic` within `max_tier`,
    unless the level `needs` more, or `unique_only` has it dug
    until only uniqueness remains. To `teach` a technique, a board has few empty squares and no
    first number without it. `rooms` are taken in turn, in place of random tilings. `seen` holds
    the fingerprints of boards not to repeat, and gains those of the new ones.
    """
    if not isinstance(level, Level):
        raise require.refusal("level", "a Level, such as SCHEDULE[5]", level)
    if seen is not None and not hasattr(seen, "add"):
        raise require.refusal("seen", "a set", seen)
    if not callable(mapper):
        raise require.refusal("mapper", "a function like map", mapper)
    order = Order(
        level,
        switched_off(without),
        require.count("max_tier", max_tier, min(TIERS), max(TIERS)),
        require.budget(budget),
        require.flag("unique_only", unique_only),
        None if teach is None else Technique(teach),
        None if symmetry is None else Symmetry(symmetry),
        require.items("rooms", rooms, "Rooms"),
    )
    # The work is in a second function, so that the call fails and not the first `next`.
    count, seen = require.limit("count", count), set() if seen is None else seen
    if level.tier or level.difficulty:
        seed = f"{seed}/{level.tier}/{order.band}/{level.extra_givens}"
    return _boards(order, count, seed, seen, mapper)


def _boards(
    order: Order, count: int, seed: int | str, seen: set[bytes], mapper: Mapper
) -> Iterator[Board]:
    level = order.level
    squares = int(level.height) * int(level.width)
    # Digging costs about the square of the area, so both counts shrink with it.
    patience, batch = max(12_000_000 // max(squares, 64) ** 2, 40), max(250_000 // squares**2, 1)
    # A mapper works ahead, and what it steers past the last board is wasted.
    batch = min(batch, count // 8 + 1 if level.difficulty or level.needs else 2 * count + 6, 64)
    made, misses = 0, _Misses()
    tries = (
        [(index, seed_from_text(f"{seed}/{index}")) for index in range(first, first + batch)]
        for first in naturals(0, batch)
    )
    stream = (board for batch in mapper(order.candidates, tries) for board in batch)
    while made < count and (misses.effort < patience or misses.tries < _LEAST_TRIES):
        candidate = next(stream)
        if _fits(candidate, level, seen, misses):
            seen.add(candidate.fingerprint)
            made, misses = made + 1, _Misses()
            yield candidate.board
    if made == count:
        return
    aims = [f"tier {level.tier}"] if level.tier else []
    aims += ["difficulty {}-{}".format(*level.difficulty)] if level.difficulty else []
    kind = (
        f", to teach {order.teach}"
        if order.teach
        else f", that need {level.needs}"
        if level.needs
        else ""
    )
    raise UnreachableTarget(
        f"made {made} of {count} boards, {shape_name(*level.shape)}"
        f"{' at ' + listing(aims) if aims else ''}{kind}: {misses.describe()}"
    )


def _fits(candidate: Candidate, level: Level, seen: set[bytes], misses: _Misses) -> bool:
    misses.tries += 1
    if candidate.tier:
        misses.tiers.add(candidate.tier)
    if not candidate.is_of_kind:
        misses.other_kinds += 1
        return False
    if level.tier and candidate.tier != level.tier:
        return False
    if level.difficulty:
        if candidate.difficulty is None:
            return False
        misses.difficulties.append(candidate.difficulty)
        if not level.difficulty[0] <= candidate.difficulty <= level.difficulty[1]:
            return False
    misses.repeats += candidate.fingerprint in seen
    return candidate.fingerprint not in seen

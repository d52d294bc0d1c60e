"""Fresh boards, made with the same techniques that check them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import count as naturals
from math import ceil, floor

from noguess_core.arguments import NO_LIMIT, Mapper, require
from noguess_core.seeds import seed_from_text

from ..model.board import Board
from ..model.levels import Level
from ..model.room import Room, shape_name
from ..model.symmetry import fingerprint
from ..model.terms import DEFAULT_BUDGET, TIERS, Technique, allowed_bits, listing, switched_off

_DIGS_PER_STEERING = 60  # steering a board in vain takes as long as digging so many
_LEAST_TRIES = 10


class UnreachableTarget(Exception):
    """The generator gave up. The message says what it reached."""


@dataclass(frozen=True)
class _Candidate:
    board: Board
    tier: int
    difficulty: int | None
    fingerprint: bytes


@dataclass
class _Misses:
    """The tries since the last board that met the target."""

    tries: int = 0
    repeats: int = 0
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
) -> Iterator[Board]:
    """Yield `count` different boards for a level, or raise UnreachableTarget on the way.

    Each is `logic`, unless `unique_only` has it dug until only uniqueness remains. `seen` holds
    the fingerprints of boards not to repeat, and gains those of the new ones.
    """
    if not isinstance(level, Level):
        raise require.refusal("level", "a Level, such as SCHEDULE[5]", level)
    if seen is not None and not hasattr(seen, "add"):
        raise require.refusal("seen", "a set", seen)
    if not callable(mapper):
        raise require.refusal("mapper", "a function like map", mapper)
    off, unique_only = switched_off(without), require.flag("unique_only", unique_only)
    make = partial(_candidates, level, off, unique_only, require.budget(budget))
    # The work is in a second function, so that the call fails and not the first `next`.
    count, seen = require.limit("count", count), set() if seen is None else seen
    if level.tier or level.difficulty:
        seed = f"{seed}/{level.tier}/{_band(level)}/{level.extra_givens}"
    return _boards(level, count, seed, seen, make, mapper)


def most_givens(level: Level) -> int:
    """Aiming at a difficulty never gives more than two thirds of the squares."""
    return 2 * int(level.height) * int(level.width) // 3


def _band(level: Level) -> tuple[int, int] | None:
    if not level.difficulty:
        return None
    lowest, highest = (min(max(bound, -1), NO_LIMIT) for bound in level.difficulty)
    return ceil(lowest), floor(highest)


def _boards(
    level: Level,
    count: int,
    seed: int | str,
    seen: set[bytes],
    make: Callable[[list[int]], list[_Candidate]],
    mapper: Mapper,
) -> Iterator[Board]:
    squares = int(level.height) * int(level.width)
    # Digging costs about the square of the area, so both counts shrink with it.
    patience, batch = max(12_000_000 // max(squares, 64) ** 2, 40), max(250_000 // squares**2, 1)
    # A mapper works ahead, and what it steers past the last board is wasted.
    batch = min(batch, count // 8 + 1 if level.difficulty else 2 * count + 6, 64)
    made, misses = 0, _Misses()
    seeds = (
        [seed_from_text(f"{seed}/{index}") for index in range(first, first + batch)]
        for first in naturals(0, batch)
    )
    stream = (board for batch in mapper(make, seeds) for board in batch)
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
    raise UnreachableTarget(
        f"made {made} of {count} boards, {shape_name(*level.shape)}"
        f"{' at ' + listing(aims) if aims else ''}: {misses.describe()}"
    )


def _fits(candidate: _Candidate, level: Level, seen: set[bytes], misses: _Misses) -> bool:
    misses.tries += 1
    if candidate.tier:
        misses.tiers.add(candidate.tier)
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


def _candidates(
    level: Level,
    off: tuple[Technique, ...],
    unique_only: bool,
    budget: int,
    seeds: list[int],
) -> list[_Candidate]:
    from ..compiled.digging import Recipe, make

    tier, band, allowed = int(level.tier or 0), _band(level), allowed_bits(off)
    height, width, mat_length = map(int, level.shape)
    extra_givens = require.limit("extra_givens", level.extra_givens)
    dig_with, unsteered = allowed_bits(off, tier or max(TIERS)), 0 if band else extra_givens
    recipe = Recipe(height, width, mat_length, allowed, dig_with, unique_only, unsteered, budget)
    made = make(recipe, seeds)
    difficulties: list[int | None] = [None] * len(seeds)
    if band:
        from ..compiled.steering import NOT_STEERED, Aim, steer

        reached = steer(Aim(*band, tier, extra_givens, most_givens(level), allowed), seeds, made)
        difficulties = [None if difficulty == NOT_STEERED else difficulty for difficulty in reached]
    boards = [
        Board.from_cells(_room(packed.tobytes()), cells.tobytes())
        for packed, cells in zip(made.rooms, made.givens, strict=True)
    ]
    return [
        _Candidate(board, tier, difficulty, fingerprint(board))
        for board, tier, difficulty in zip(boards, made.tiers.tolist(), difficulties, strict=True)
    ]


@lru_cache(maxsize=1024)
def _room(packed: bytes) -> Room:
    height, width, mat_length, *layout = packed
    return Room(height, width, mat_length, bytes(layout))

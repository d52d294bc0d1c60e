"""How long a line of moves can get."""

from .position import Position


def copies_made(position: Position, adds: int) -> list[int]:
    """The most numbers that each of so many adds could copy."""
    half_cap, live = position.rules.max_rows * position.rules.columns // 2, position.live
    return [
        min(live << add, half_cap) if position.rules.max_rows else live << add
        for add in range(adds)
    ]


def longest_line(position: Position, adds: int) -> int:
    return (position.live + sum(copies_made(position, adds))) // 2 + adds + 1

"""Seeds that are the same on every machine, and depend on a board, never on its name."""

from hashlib import blake2b


def seed_from_text(text: str) -> int:
    """64 bits."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def seed_from(*parts: object) -> int:
    """63 bits, to fit a signed integer."""
    return seed_from_text(repr(parts)) >> 1

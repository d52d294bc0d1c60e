"""Random streams that depend on the board, never on its name or its neighbours."""

from hashlib import blake2b


def seed_from(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1

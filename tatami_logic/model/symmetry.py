"""Telling when two boards are the same puzzle, and patterns of givens."""

from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from .board import Board, check_board
from .room import Room


class Symmetry(StrEnum):
    HALF_TURN = "half-turn"
    MIRROR = "mirror"
    """From left to right."""


def twins(height: int, width: int, symmetry: Symmetry | None) -> NDArray[np.int64]:
    """For each square in reading order, the one that the symmetry takes it to."""
    squares = np.arange(height * width, dtype=np.int64).reshape(height, width)
    images = {
        None: squares,
        Symmetry.HALF_TURN: squares[::-1, ::-1],
        Symmetry.MIRROR: squares[:, ::-1],
    }
    return images[symmetry].flatten()


def fingerprint(board: Board) -> bytes:
    """Equal for a board and its mirrored, transposed and renamed copies."""
    check_board(board)
    room_key, orders = _upright(board.room)
    forms = []
    for turned in np.frombuffer(board.cells, np.uint8)[orders]:
        cells = turned.tobytes()
        as_met = bytes(dict.fromkeys(cells.replace(b"\0", b"")))
        forms.append(cells.translate(bytes.maketrans(as_met, bytes(range(1, len(as_met) + 1)))))
    return blake2b(room_key + min(forms), digest_size=16).digest()


@lru_cache(maxsize=1024)
def _upright(room: Room) -> tuple[bytes, NDArray[np.intp]]:
    """The least of a room's eight images, and each reordering of its squares that gives it."""
    mat_number = {mat: number for number, mat in enumerate(room.mats)}
    mats = np.array([mat_number[room.mat_of[square]] for square in room.squares])
    plain = np.arange(len(mats)).reshape(room.height, room.width)
    images: dict[bytes, list[NDArray[np.intp]]] = {}
    for order in (np.rot90(side, turns) for side in (plain, plain.T) for turns in range(4)):
        image = mats[order]
        walls = (image[1:] == image[:-1]).tobytes() + (image[:, 1:] == image[:, :-1]).tobytes()
        images.setdefault(bytes(image.shape) + walls, []).append(order.ravel())
    least = min(images)
    return least, np.array(images[least])

from dataclasses import fields
from typing import Annotated

import numpy as np

from pairs_logic import Player, deal, simulate
from pairs_logic.compiled.jit import dtype_of
from pairs_logic.compiled.live_board import CONNECTIONS
from pairs_logic.compiled.playing import CERTAIN
from pairs_logic.players.habits import WEIGHTS, habits_of


def test_a_record_is_aligned_and_starts_with_the_fields_of_its_base():
    class Base:
        flag: Annotated[bool, np.bool_]

    class Record(Base):
        counts: Annotated[np.ndarray, np.int32, 3]

    dtype = dtype_of(Record)
    assert (dtype.fields["counts"][1], dtype["counts"].shape, dtype.itemsize) == (4, (3,), 16)


def test_plays_keep_their_layout():
    names = ["won", "ran_out", "adds_used", "hints_used", "numbers_left", "score"]
    formats = ["?", "?", "i2", "i4", "i4", "i8"]
    layout = {"names": names, "formats": formats, "offsets": [0, 1, 2, 4, 8, 16]}
    assert simulate(deal(), Player(), 1).dtype == np.dtype(layout)


def test_every_chance_of_a_player_reaches_the_habit_of_its_name():
    names = [
        field.name for field in fields(Player) if field.type is float and field.name not in WEIGHTS
    ]
    whole = {name: number for number, name in enumerate(names, 1)}
    habits = habits_of(Player(**{name: number / CERTAIN for name, number in whole.items()}))
    overlook = {
        f"overlook_{kind}": habits.overlook[:, code].max() for code, kind in CONNECTIONS.items()
    }
    assert whole.items() <= (habits._asdict() | overlook).items()

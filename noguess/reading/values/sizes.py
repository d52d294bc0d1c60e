"""The size that a record states, against the one that its grid has."""

from tatami_logic import Room

from ..model import Fields
from .cells import as_count, as_sides, shown


def check_board_size(fields: Fields, room: Room) -> None:
    height, width, mat_length = room.shape
    is_side = height == width or len(fields["mats"]) == height * width  # a flat grid's is its width
    real = {"height": height, "width": width, "mat_length": mat_length}
    check_stated_size(fields, real, {height * width, width if is_side else -1})


def check_stated_size(fields: Fields, real: dict[str, int], sizes: set[int]) -> None:
    """`sizes` are the numbers that a `size` of one number may be."""
    height, width = real["height"], real["width"]
    for key in ("size", *real):
        if (stated := fields.get(key)) is None:
            continue
        if key != "size":
            agrees = as_count(stated) == real[key]
        elif sides := as_sides(stated):
            agrees = sides in ((height, width), (width, height))
        else:
            agrees = as_count(stated) in sizes
        if not agrees:
            mats = f" with mats of {real[key]}" if key == "mat_length" else ""
            raise ValueError(
                f"the stated {key.replace('_', ' ')} is {shown(stated)}, but the grid is {height} "
                f"by {width}{mats}; if that means something else, give --columns {key}="
            )

"""What the two `pack` calls share: no pack is written unless the game can run on it."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from ..errors import Status, UserError, errors_name
from ..messages import Kind, SharedMessages
from ..ranges import level_numbers, levels_option, levels_text
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.packs import Packer, PackFormat, json_records
from ..writing.results import RecordResult, heading
from .arguments import Levels, checked, levels_as_typed, user_path
from .call import Call
from .results import Outcome

FAILURES_NAMED = 20
NOUNS = {GameName.TATAMI: "board", GameName.PAIRS: "deal"}
NO_LEVEL = "none"
Packed = TypeVar("Packed", bound=RecordResult)


class Pack(Outcome, Generic[Packed]):
    """The puzzles that pass, as a game ships them. It can be written only if it is `ok`."""

    def __init__(self, call: Call, puzzles: Sequence[Packed], packer: Packer) -> None:
        super().__init__(call.messages, call.output.inputs)
        self._puzzles, self._packer = puzzles, packer

    def __len__(self) -> int:
        return len(self._puzzles)

    def __iter__(self) -> Iterator[Packed]:
        return iter(self._puzzles)

    def to_dicts(self) -> list[dict[str, Any]]:
        """Return each puzzle as a dict, just as a JSON pack has it."""
        return json_records(self._puzzles)

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the pack as an ES module with its types, or as JSON if the name ends in .json.

        Raises a UserError if the pack isn't `ok`.
        """
        if not self.ok:
            raise UserError(f"no pack is written: {'; '.join(self.problems)}")
        out = user_path(path)
        form = PackFormat.of(out, checked("format", format, PackFormat | None))
        with self._file_sink(out) as sink:
            self._packer.write(sink, form, self._packer.types_file(out, form), self._puzzles)


def chosen_levels(given: Levels | None) -> list[int | None] | None:
    """Read the value of --level."""
    if given is None:
        return None
    levels: list[int | None] = []
    with errors_name("--level"):
        for part in levels_as_typed(given).split(","):
            levels += [None] if part.strip() == NO_LEVEL else level_numbers(part)
    return levels


def packed(
    call: Call, format: PackFormat | None, packer: Packer, gated: Callable[[], Sequence[Packed]]
) -> Pack[Packed]:
    """Return the pack of what `gated` gives, and write it to the call's `out` if all is well."""
    out = call.output.path
    form = PackFormat.of(out, format)
    types_file = packer.types_file(out, form)
    if out and form is PackFormat.MODULE and not types_file:
        call.messages.warn(f"{out} will hold an ES module; only a .mjs or .js file gets its types")
    with call.output.sink() as sink:
        puzzles = gated()
        if call.messages.status or (call.is_strict and call.messages.of_kind(Kind.WARNING)):
            call.messages.say("no pack is written")
            sink.abandon()
        else:
            size = packer.write(sink, form, types_file, puzzles)
            levels = counted(len({puzzle.level for puzzle in puzzles} - {None}), "level")
            what = counted(len(puzzles), _noun(call))
            call.messages.say(f"packed {what} for {levels} in {max(size / 1000, 1):,.0f} kB")
    return Pack(call, puzzles, packer)


def passing(
    call: Call,
    outcomes: Iterable[tuple[Record, Packed | str | None]],
    asked_for: Callable[[Collection[int | None]], Iterable[int]],
) -> list[Packed]:
    """Return the records that pass, and fail the call for any other, or for a level with none.

    Each record comes packed, with the reason why it fails, or with None if it is invalid.
    `asked_for` takes the levels that have records, and gives those that the game would ask for.
    """
    puzzles, faults, counts = list[Packed](), SharedMessages(), Counter({"ok": 0, "failed": 0})
    other = next(game for game in GameName if game is not call.input.reading.game)
    levels, of_other_game = set(), 0
    for record, outcome in outcomes:
        levels.add(record.level)
        if outcome is None:
            faults.add(record.place, record.cause)
            of_other_game += record.game is other
            counts["invalid"] += 1
        elif isinstance(outcome, str):
            counts["failed"] += 1
            if counts["failed"] <= FAILURES_NAMED:
                call.messages.fail(f"{heading(record)}: {outcome}")
        else:
            counts["ok"] += 1
            puzzles.append(outcome)
    if of_other_game and of_other_game == call.input.count:
        raise UserError(
            f"these are {other.capitalize()} {NOUNS[other]}s, not {_noun(call)}s; "
            f"pack them with noguess {other} pack"
        )
    for message in list(faults.messages())[:FAILURES_NAMED]:
        call.messages.error(message)
    if call.messages.status is not Status.OK:
        told = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
        call.messages.say(f"{counted(counts.total(), _noun(call))}: {told}")
    _require_levels(call, levels, call.input.only_levels or list(asked_for(levels)))
    return puzzles


def _require_levels(call: Call, found: set[int | None], wanted: Collection[int | None]) -> None:
    noun, messages = _noun(call), call.messages
    if call.input.at_other_levels:
        messages.note(f"--level leaves out {counted(call.input.at_other_levels, noun)}")
    if None in wanted and None not in found:
        messages.fail(f"--level asks for {noun}s with no level, but there are none")
    if missing := sorted({level for level in wanted if level is not None} - found):
        messages.fail(
            f"there is no {noun} for {levels_text(missing)}, which the game would ask for"
        )
        if not call.input.only_levels:
            numbered = levels_option(sorted(level for level in found if level))
            present = ",".join(filter(None, [numbered, NO_LEVEL if None in found else ""]))
            messages.fail(f"if this pack is for only some levels, say so: --level {present}")
    if None in found and not call.input.only_levels:
        advice = f"if {noun}(null) is to draw them, name none in --level"
        if wanted:  # they may have lost the level that the game will ask for
            messages.fail(f"some {noun}s have no level; {advice}")
        else:
            messages.warn(f"no {noun} has a level, so this is no pack of levels; {advice}")


def _noun(call: Call) -> str:
    return NOUNS[call.input.reading.game or GameName.TATAMI]

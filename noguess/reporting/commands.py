"""The commands that a report advises, each with the user's own files and options."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from inspect import signature
from itertools import chain

from pairs_logic.search.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic.model.terms import DEFAULT_BUDGET as TATAMI_BUDGET
from tatami_logic.model.terms import switched_off

from .. import pairs, tatami
from ..calls.invocation import STAND_IN, Invocation
from ..calls.setup import Setup
from ..ranges import levels_option
from ..reading.sources import STDIN

_MORE_BUDGET = 10


@dataclass(frozen=True)
class Commands:
    invocation: Invocation
    setup: Setup
    has_both_games: bool = False

    @property
    def stand_in(self) -> str | None:
        """The word in place of a file's name, if the records came from none."""
        return STAND_IN if STDIN in self.invocation.paths else None

    def on_records(self, words: str, *more: object) -> str:
        skip = ["--skip-other-game"] if self.has_both_games else []
        return self.invocation.command(words, *skip, *more, takes=_options_of(words))

    def explain(self, game: str, record_id: object) -> str:
        page = "board.html" if game == "tatami" else "deal.html"
        return self.on_records(f"{game} explain", "--id", record_id, "--out", page)

    def repair(self, *more: object) -> str:
        out = self.invocation.new_file("repaired.jsonl")
        return self.on_records("tatami repair", *more, "--out", out)

    def check_without(self, techniques: Iterable[str]) -> str:
        all_off = switched_off([*self.setup.config.without, *techniques])
        flags = chain.from_iterable(("--without", name) for name in all_off)
        return self.on_records("tatami check", *flags)

    def tune_clocks(self, half_reach: int, player: str) -> str:
        whose = ("--player", player) if player != "regular" else ()
        goal = "--half-reach", half_reach, "--adjust", "clock", *whose
        return self.on_records(
            "tatami tune", *goal, "--out", self.invocation.new_file("tuned.toml")
        )

    def deal_again(self, levels: Sequence[int], count: int, name: str = "dealt.jsonl") -> str:
        return self._generate("pairs generate", levels, count, name)

    def make_boards(self, levels: Sequence[int], count: int) -> str:
        return self._generate("tatami generate", levels, count, "made.jsonl")

    def _generate(self, words: str, levels: Sequence[int], count: int, name: str) -> str:
        """With another seed, so as not to repeat puzzles that were made with the report's."""
        where = ("--level", levels_option(levels)) if levels else ()
        out = self.invocation.new_file(name)
        more = *where, "--count", count, "--seed", self.setup.seed + 1, "--out", out
        return self.invocation.command(words, *more, paths=(), takes=_options_of(words))

    @property
    def more_tatami_budget(self) -> tuple[str, int]:
        return "--budget", max(_MORE_BUDGET * self.setup.tatami_budget, TATAMI_BUDGET)

    @property
    def more_pairs_budget(self) -> tuple[str, int]:
        return "--budget", max(_MORE_BUDGET * self.setup.pairs_budget, PAIRS_BUDGET)


def _options_of(words: str) -> Collection[str]:
    """Return the names of the options that a command takes."""
    game, name = words.split()
    return signature(getattr({"tatami": tatami, "pairs": pairs}[game], name)).parameters

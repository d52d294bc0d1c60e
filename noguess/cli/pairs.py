"""The commands of `noguess pairs`."""

from pairs_logic.game.rules import MAX_SQUARES

from .. import pairs
from ..pairs.solutions import Goal
from .command import Command
from .options import DIFFICULTY, EXPECT_COUNT, FOR_A_LOG, FOR_A_PACK, LEVELS, ONE_ID, option, switch

_PLAYERS = option(
    list[str] | None, "Only this simulated player, or all; repeatable.", metavar="NAME"
)

COMMANDS = [
    Command(
        pairs.check,
        "The gate: fail a deal that has no clearing line, or clearly misses its level's targets.",
        expect_count=EXPECT_COUNT,
    ),
    Command(
        pairs.replay,
        """Play each record's moves, and give the status, score and board.

        A game fails if a move is illegal, or if it ends otherwise than its record says.
        """,
        find_rules=switch(
            "--find-rules", "Print a config with the assumed rules that fit these games."
        ),
    ),
    Command(
        pairs.hint,
        "List the legal pairs after any moves, name those that lose, and recommend one that wins.",
    ),
    Command(
        pairs.solve,
        "Find a clearing line with the fewest adds. With --format jsonl, it pipes into replay.",
        for_=option(Goal, "The fewest adds, or the highest score.", "--for"),
    ),
    Command(
        pairs.review,
        "For each played game: could it be won, which move lost it, and what would have won?",
    ),
    Command(
        pairs.score,
        """Grade each deal by what it costs simulated players in adds, hints and losses.

        A table shows one player, unless --player names others, or all.
        """,
        id=ONE_ID,
        player=_PLAYERS,
    ),
    Command(
        pairs.explain,
        """Tell why a deal is hard: a clearing line, typical plays, and the stranded numbers.

        With --out deal.html, write a page on which to step through them.
        """,
        id=ONE_ID,
    ),
    Command(
        pairs.levels,
        "Play the deals as a series, as the game does, with hints carried over and earned.",
        player=_PLAYERS,
    ),
    Command(
        pairs.compare,
        "What if: play the same deals under other rules or habits, and give paired differences.",
        vary=option(
            list[str],
            "A rule or habit and its values, the first being the baseline: adds=3,4,5 or "
            "check_wrap=on,off. without_tip=all tries each tip, and planning. Repeatable.",
            metavar="SETTING=A,B,C",
        ),
        player=_PLAYERS,
    ),
    Command(
        pairs.calibrate,
        """Fit a simulated player, the audience, to a log of real games, and print its config.

        A game has its moves, and its deal: the id of one in PATH, or the rows themselves.
        """,
        **FOR_A_LOG,
    ),
    Command(
        pairs.generate,
        "Make deals that are proved clearable. Difficulty and win rate are a simulated player's.",
        level=LEVELS,
        count=option(int, "How many for each level.", min=1),
        difficulty=DIFFICULTY,
        squares=option(int | None, "How many; the last row may be short.", min=1, max=MAX_SQUARES),
        opening_pairs=option(str | None, "Aim at so many pairs in the deal.", metavar="LOW-HIGH"),
        adds_used=option(
            str | None, "Aim at so many adds in a game, on average.", metavar="LOW-HIGH"
        ),
        win_rate=option(str | None, "Aim at this share of wins, from 0 to 1.", metavar="LOW-HIGH"),
        player=option(
            str | None,
            "Whose win rate, such as scanner,regular; by default the level's player.",
            metavar="NAME",
        ),
    ),
    Command(
        pairs.pack,
        "Gate the deals, and write them as one small ES module with its types, or as JSON.",
        **FOR_A_PACK,
    ),
]

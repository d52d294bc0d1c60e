"""The commands of `noguess tatami`."""

from tatami_logic import BeyondTechnique, Technique
from tatami_logic.model.symmetry import Symmetry

from .. import tatami
from ..tatami.tuning import Adjust
from .command import Command
from .options import (
    DIFFICULTY,
    EXPECT_COUNT,
    FOR_A_LOG,
    FOR_A_PACK,
    LEVELS,
    ONE_ID,
    SKILL,
    WHOLE_SET,
    option,
    switch,
)

COMMANDS = [
    Command(
        tatami.check,
        "The release gate: prove that each board is solved by the techniques, with no guessing.",
        expect_count=EXPECT_COUNT,
        beyond=switch("--beyond", "Say what each stuck board needs: line-fill, what-if or more."),
    ),
    Command(
        tatami.explain,
        """Walk through each board's proof, and show the rounds in which a player will stick.

        With --out board.html, write a page on which to step through it. With --format jsonl, save
        the proof for verify.
        """,
        id=ONE_ID,
        next=switch("--next", "The easiest next number from the player's entries."),
        all_steps=switch("--all-steps", "The long form: a line for every removal, used or not."),
        beyond=switch("--beyond", "Go on past a stall, by line-fill and what-if."),
    ),
    Command(
        tatami.verify,
        "Replay saved proofs in plain Python, which shares no deduction code with the solver.",
    ),
    Command(
        tatami.review,
        "Judge each record's entries in order: a player's moves, or your own solver's steps.",
    ),
    Command(
        tatami.grade,
        "Grade each board's difficulty, and estimate its time against the level's clock.",
        id=ONE_ID,
        level=option(int | None, "Use this level's clock for every board."),
        min_finish_chance=option(
            float | None, "Fail boards less likely than this to be finished in time.", min=0, max=1
        ),
        player=SKILL,
    ),
    Command(
        tatami.levels,
        "Sum up the boards level by level, and point out the levels that are out of line.",
        player=SKILL,
        whole_set=WHOLE_SET,
    ),
    Command(
        tatami.generate,
        "Make fresh boards that need no guessing. With no level or size, they are for level 5.",
        level=LEVELS,
        count=option(int | None, "How many for each level: 1, or one for each tiling.", min=1),
        size=option(str | None, "The room, such as 9 or 6x9, in place of the level's."),
        mat=option(int | None, "The mat length, in place of the level's."),
        tier=option(int | None, "Make boards of just this tier.", min=1, max=3),
        difficulty=DIFFICULTY,
        unique_only=switch(
            "--unique-only", "Dig until only uniqueness remains; many will be stuck."
        ),
        needs=option(BeyondTechnique | None, "Make stuck boards that need just this."),
        teach=option(
            Technique | None,
            "Make short boards with no first number but by this.",
            metavar="TECHNIQUE",
        ),
        mats_from=option(str | None, "Use this file's tilings, in turn.", metavar="FILE"),
        symmetry=option(Symmetry | None, "Place the givens in this pattern."),
    ),
    Command(
        tatami.repair,
        "Make failing boards pass by changing the fewest givens. The others come out unchanged.",
    ),
    Command(
        tatami.calibrate,
        """Fit the time model to a log of plays, and print its config section.

        A play has seconds and a board: the id of one in PATH, or the board itself.
        """,
        **FOR_A_LOG,
        player=SKILL,
    ),
    Command(
        tatami.tune,
        """Turn a goal into a config, in which the chance of finishing falls smoothly.

        With --adjust clock, PATH may hold your own boards; other levels get the generator's.
        """,
        half_reach=option(
            int, "The level that half of all runs should get to.", metavar="LEVEL", min=1
        ),
        adjust=option(Adjust, "What to change; the other stays as it is."),
        player=SKILL,
        keep=option(str | None, "Leave these levels as they are, such as 1-4.", metavar="LEVELS"),
        linear=switch("--linear", "Make the clocks fall by the same whole seconds each level."),
    ),
    Command(
        tatami.pack,
        "Gate the boards, and write them as one small ES module with its types, or as JSON.",
        **FOR_A_PACK,
        explain_hints=switch(
            "--explain-hints", "Give each hint its technique, its squares and a sentence."
        ),
    ),
]

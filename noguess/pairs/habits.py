"""A fitted player, in sentences."""

from collections.abc import Iterator

import pairs_logic as pairs
from tatami_logic.model.terms import listing

from ..text import counted
from ..writing.figures import percent

_LIKES = {
    "from_top": ("come first from the top", "come last in reading order"),
    "from_bottom": ("come first from the bottom", "end earliest in reading order"),
    "onward": ("come next after its last move", "come just before its last move"),
    "onward_from_end": (
        "come next after its last pair's end",
        "come just before its last pair's end",
    ),
    "near_last": ("are near its last move", "are far from its last move"),
    "beside_last": ("are beside its last pair", "are away from its last pair"),
    "from_left": ("are on the left", "are on the right"),
    "short": ("are short", "are long"),
    "across_gap": ("cross cleared squares", "cross no cleared square"),
    "on_diagonal": ("lie on a diagonal", "lie on no diagonal"),
    "on_wrap": ("lie on the wrap", "are not on the wrap"),
    "upright": ("lie in a column", "lie in no column"),
    "equal_digits": ("have equal digits", "add up to ten"),
    "low_digits": ("have 1s and 9s", "have middling digits"),
    "fives_first": ("take or free a five", "leave the fives alone"),
    "sparse_rows": ("are in sparse rows", "are in full rows"),
    "empties_row": ("empty a row", "empty no row"),
    "top_rows": ("are in the top rows", "are in the bottom rows"),
    "central": ("are near the middle", "are near the edges"),
    "leaves_pairs": ("leave more pairs", "leave fewer pairs"),
}
"""For each weight: what the pairs are like that it favours, when it is positive and negative."""
_NOTICEABLE, _STRONG, _MOST_NAMED = 0.3, 2, 3
_SELDOM = 0.02


def on_fitted_player(fit: pairs.PlayerFit) -> Iterator[str]:
    player = fit.player
    games = counted(player.fitted_to, "game")
    yield f"The audience is a simulated player, fitted to {fit.moves:,} moves from {games}."
    yield f"{_choices(fit)} {_sight_and_adds(player)}"
    yield (
        f"In games left out of the fit, it guessed {percent(fit.guessed)} of the pairs that were "
        f"taken, where chance would guess {percent(fit.by_chance)}."
    )
    if fit.finished:
        yield (
            f"On the log's deals it wins {percent(fit.predicted_wins)}, and the log's players won "
            f"{percent(fit.observed_wins)} of {counted(fit.finished, 'finished game')}."
        )
    if not fit.shows_win_rate:
        yield (
            f"{player.fitted_to - fit.finished:,} of the games are unfinished, and people tend to "
            "quit those that look lost. So the log's win rate is no check on this player's."
        )
    if fit.steered_wins is not None and not fit.misses_wins:
        yield (
            "That is more of a gap than chance explains, as can happen if people of several styles "
            f"are logged. So its leaves_pairs was set to make it win {percent(fit.steered_wins)}."
        )


def _choices(fit: pairs.PlayerFit) -> str:
    heeded = 1 - fit.player.wanders
    strengths = sorted(fit.strengths.items(), key=lambda habit: -abs(habit[1]))[:_MOST_NAMED]
    least = max([_NOTICEABLE, *(abs(strength) / 4 for _, strength in strengths)])
    likes = [_LIKES[name][strength < 0] for name, strength in strengths if abs(strength) >= least]
    if not likes:
        return "It picks among the pairs that it sees more or less at random."
    how = "strongly prefers" if abs(strengths[0][1]) > _STRONG and heeded > 0.8 else "leans to"
    return f"It {how} pairs that {listing(likes)}."


def _sight_and_adds(player: pairs.Player) -> str:
    overlooked = (
        f"It overlooks {percent(player.overlook_adjacent)} of the pairs side by side, "
        f"{percent(player.overlook_gap)} across a gap, {percent(player.overlook_diagonal)} on a "
        f"diagonal and {percent(player.overlook_wrap)} on the wrap"
    )
    adds = []
    if player.opening_adds:
        adds.append(f"opens with {counted(player.opening_adds, 'add')}")
    if player.impatience > _SELDOM:
        adds.append(
            f"adds on {percent(player.impatience)} of the turns when it sees only one or two"
        )
    if player.idle_adds > _SELDOM / 4:
        adds.append(f"adds on {percent(player.idle_adds, 1)} of all turns regardless")
    return f"{overlooked}, and {listing(adds) if adds else 'seldom adds while it sees a pair'}."

"""What a report rests on that the games don't state."""

from pairs_logic import HintShows
from tatami_logic.model.terms import ASSUMED, listing

from ..configuration import Config
from ..pairs.wording import series_rules_text
from ..reading.model import Record

_HINT_SHOWN = {
    HintShows.RANDOM: "any pair, at random",
    HintShows.FIRST: "the first pair in reading order",
    HintShows.MOST_PAIRS: "the pair that leaves the most pairs",
}


def tatami_assumptions(config: Config, player: str) -> list[str]:
    plays = config.time_models[player].fitted_to
    relied_on = [name for name in ASSUMED if name not in config.without]
    return [
        "Tatami: equal numbers may touch at a corner.",
        "Tatami: the game teaches mat-place and mat-supply only by implication. "
        f"In force here: {' and '.join(relied_on) or 'neither'}. "
        f"Switched off: {', '.join(config.without) or 'no technique'}.",
        "Tatami: the three tiers, the difficulty formula and the early levels' extra givens "
        "are our reading of the game.",
        f"Tatami: the {player} player's time model is fitted to {plays:,} plays. Its form is "
        "still an assumption."
        if plays
        else "Tatami: the time model is an assumption; nobody has timed a player. Its default "
        "costs were set to match the clocks of levels 5 and 29, so matching them is no finding. "
        "Its default spreads are those of people's times on other puzzles.",
    ]


def pairs_assumptions(config: Config, deals: list[Record]) -> list[str]:
    rules, audience = config.rules, config.audience
    people = (
        f"The audience is fitted to {audience.fitted_to:,} plays."
        if audience
        else "Nothing was measured on people."
    )
    if games := max(player.fitted_to for player in config.players.values()):
        people = f"One is fitted to {games:,} logged games, and is as real as that log."
    widths = sorted({deal.position.rules.columns for deal in deals}) or [rules.columns]
    start = rules.copies_start.replace("new-row", "on a new row").replace("-", " ")
    when = "at any time" if rules.add_when == "any-time" else "only with no pair left"
    lines = "columns and diagonals stop at the edges"
    if not rules.diagonals:
        lines = "columns stop at the edges; numbers don't connect along diagonals"
    return [
        f"Pairs: {listing(widths, 'or')} columns; copies are packed in reading order and "
        f"start {start}; an add is allowed {when}.",
        "Pairs: the wrap passes over cleared squares, but not from the last square to the "
        f"first; {lines}.",
        f"Pairs: an emptied short last row {'pays' if rules.short_row_pays else 'pays nothing'}; "
        f"a hint with no pair to show is {'spent' if rules.idle_hint_spent else 'not spent'}; "
        "generated deals draw each digit uniformly.",
        f"Pairs: a hint shows {_HINT_SHOWN[rules.hint_shows]}. {series_rules_text(rules)}",
        f"Pairs: the players are simulated, with assumed habits. {people}",
    ]

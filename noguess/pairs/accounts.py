"""One deal, told in full: its faults, a clearing line, typical plays, and what gets stranded."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic.game.moves import ADD, square_name, squares_of
from pairs_logic.players.scoring import ADD_COST, BANDS, GRADER, HINT_COST, LOSS_COST
from pairs_logic.players.typical import TypicalPlays, typical_plays

from ..calls.setup import Setup
from ..text import counted, plain
from ..writing.account import Account, Frame, View, address_of, as_sentence
from ..writing.figures import chance_text, difficulty_text, mean_text, percent
from .agreement import SCANNER
from .scores import Scored
from .wording import least_adds_text, play_in_words

MOST_SQUARES_STEPPED = 2000
"""Every step of a line carries its board, so a line grows as the square of this."""
MOST_STRANDED = 5


def plays_of(setup: Setup, deal: Scored) -> TypicalPlays:
    """Return typical ones of the very plays that the deal's difficulty rests on."""
    config = setup.config
    return typical_plays(
        deal.record.position, config.players[GRADER], config.plays, seed=setup.seed
    )


def deal_summary(deal: Scored) -> Account:
    """Return a deal's account with only its faults and its figures, which cost nothing more."""
    result, players = deal.result, deal.score.players
    return Account(
        address=address_of(result.id),
        name=plain(result.id),
        game="Pairs",
        level=result.level,
        faults=[f"{plain(fault.sentence)}." for fault in deal.check.faults],
        facts=[
            ("Least adds to clear it", least_adds_text(result.min_adds, result.proven)),
            ("Simulated difficulty", f"{difficulty_text(result.difficulty)} ({result.band})"),
            *(
                (f"Simulated {name} player wins", str(chance_text(players[name].win_rate)))
                for name in (GRADER, SCANNER)
                if name in players
            ),
        ],
    )


def deal_account(setup: Setup, deal: Scored, plays: TypicalPlays) -> Account:
    position, line = deal.record.position, deal.check.line
    lines = {
        "Clearing line": (line.moves if line.found else None, "One way to clear the deal."),
        "A won play": (plays.won, "Of the simulated player's wins, the one of median cost."),
        "A lost play": (
            plays.lost,
            "Of its losses, the one with the median count of numbers left.",
        ),
    }
    views = [
        View(name, _frames(position, moves), note, moves)
        for name, (moves, note) in lines.items()
        if moves is not None
    ]
    if plays.traced:
        views.append(_stranded_view(plays))
    return replace(
        deal_summary(deal),
        why=list(_why(deal, plays)),
        caveat=f"These are {setup.config.plays:,} plays by a simulated player, not by people.",
        rows=position.rows,
        columns=position.rules.columns,
        views=views,
    )


def _why(deal: Scored, plays: TypicalPlays) -> Iterator[str]:
    position, played = deal.record.position, deal.score.players[GRADER]
    yield (
        f"Difficulty is what a play costs the simulated {GRADER} player: {ADD_COST} an add, "
        f"{HINT_COST} a hint and {LOSS_COST} a loss, with a lost play charged for at least five "
        f"adds. Here it uses {mean_text(played.adds_used)} adds and {mean_text(played.hints_used)} "
        f"hints, and loses {percent(1 - played.win_rate.value)} of its plays. Under the default "
        f"rules, a typical deal is medium, which is from {BANDS['medium']} to {BANDS['hard']}."
    )
    if scanner := deal.score.players.get(SCANNER):
        lower, higher = sorted([scanner.win_rate, played.win_rate])
        so = ", so on this deal it matters how a player looks" if lower.high < higher.low else ""
        yield (
            f"The {SCANNER} player, who by default takes the first pair that it sees from the top, "
            f"loses {percent(1 - scanner.win_rate.value)}{so}."
        )
    opening, odd = len(pairs.Game(position).pairs()), len(position.odd_families)
    yield (
        f"The deal opens with {counted(opening, 'pair')}, and has "
        f"{counted(odd, 'odd family', 'odd families')}. A family is the digits that match, such as "
        "the 1s and 9s. One with an odd count can't be cleared without an add."
    )
    if deal.result.hardships:
        yield f"What sets it apart from random deals: {'; '.join(deal.result.hardships)}."
    if plays.traced:
        number = pairs.Game(position).number
        named = (
            f"the {number(square)} in {square_name(square)} ({percent(count / plays.traced)})"
            for square, count in islice(plays.stranded.items(), MOST_STRANDED)
        )
        counts = list(plays.stranded.values())
        tied = counts[MOST_STRANDED:].count(counts[:MOST_STRANDED][-1])
        more = f", and {tied} more as often as the last" if tied else ""
        yield (
            f"In {plays.traced} of the lost plays, these were most often stranded, which is to be "
            f"left at the end, themselves or as copies: {', '.join(named)}{more}."
        )


def _stranded_view(plays: TypicalPlays) -> View:
    most = list(plays.stranded)[:MOST_STRANDED]
    often = [square for square, count in plays.stranded.items() if 2 * count >= plays.traced]
    text = (
        f"The {len(most)} numbers in orange were stranded most often. Any in blue were stranded "
        "in at least half of the lost plays too."
    )
    return View("Stranded", [Frame(text, marked=most, lit=often)])


def _frames(position: pairs.Position, moves: Sequence[str]) -> list[Frame]:
    game, frames, columns = pairs.Game(position), [], position.rules.columns
    for move in moves:
        rows, marked = game.rows, squares_of(move)
        words = play_in_words(game, move)
        if len(game.cells) > MOST_SQUARES_STEPPED:
            return [Frame("The board grows too large to draw each move.")]
        if move == ADD:  # it is shown made, with its copies marked
            copies = range(len(game.cells) - game.position.live // 2, len(game.cells))
            rows, marked = game.rows, tuple((n // columns + 1, n % columns + 1) for n in copies)
        label = f"{move}, score {game.score:,}"
        frames.append(Frame(as_sentence(words), label, marked=marked, rows=rows))
    left = counted(game.position.live, "number is", "numbers are")
    ending = f"The game is lost: {left} left." if game.cells else "The board is empty."
    return [*frames, Frame(ending, f"score {game.score:,}", rows=game.rows)]

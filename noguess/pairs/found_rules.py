"""The rules that fit a game's own logged games."""

from collections.abc import Iterator, Sequence

import pairs_logic as pairs
from pairs_logic.game.logged import SHOWN_BY_MOVES, Settings

from ..calls.call import Call
from ..calls.results import ConfigText
from ..configuration.text import as_comments, rules_text
from ..errors import UserError, errors_name
from ..reading.logs.games import logged_game
from ..reading.model import Record
from ..text import counted
from ..writing.formats import Format
from ..writing.results import heading

_NEVER_SHOWN = "idle_hint_spent, hint_shows, max_hints and retry_lost_level"


def found_rules(call: Call) -> ConfigText:
    if call.output.format not in (None, Format.TABLE):
        call.messages.warn("--format does nothing with --find-rules, which prints a config")
    with call.output.sink() as sink:
        records = [record for record in call.input.valid_records() if record.moves]
        if not records:
            raise UserError("--find-rules needs games with moves")
        games = [_logged_game(call, record) for record in records]
        found = pairs.find_rules(games)
        if found.unexplained is not None:
            for line in _unexplained(records[found.unexplained], games[found.unexplained], found):
                call.messages.fail(line)
            sink.abandon()
            return ConfigText(call.messages)
        in_force = {rule: getattr(call.config.rules, rule) for rule in SHOWN_BY_MOVES}
        nearest = max(found.fitting, key=lambda settings: len(settings.items() & in_force.items()))
        settled = {
            rule: value
            for rule, value in nearest.items()
            if len(found.values(rule)) == 1 or value != in_force[rule]
        }
        notes = list(_notes(games, found, nearest, in_force))
        text = f"{as_comments(notes)}\n{rules_text(settled)}"
        sink.write(text)
    call.output.say_comments(notes)
    return ConfigText(call.messages, text, call.config, call.output.inputs)


def _logged_game(call: Call, record: Record) -> pairs.LoggedGame:
    with errors_name(heading(record)):
        return logged_game(record, call.input.reading.mapping)


def _notes(
    games: Sequence[pairs.LoggedGame],
    found: pairs.FoundRules,
    nearest: Settings,
    in_force: Settings,
) -> Iterator[str]:
    scores = sum(game.score is not None for game in games)
    endings = sum(len(game.statuses) < len(pairs.Status) for game in games)
    yield (
        f"These rules fit the moves of {counted(len(games), 'game')}, "
        f"{counted(scores, 'logged score')} and "
        f"{counted(endings, 'logged ending')}."
    )
    for rule, value in nearest.items():
        if len(values := found.values(rule)) > 1:
            yield f"{rule}: the log can't tell {' from '.join(map(_word, values))}."
        elif value != in_force[rule]:
            yield f"{rule}: only {_word(value)} fits, not {_word(in_force[rule])} as was assumed."
        else:
            yield f"{rule}: only {_word(value)} fits, as was assumed."
    if nearest["add_when"] is pairs.AddWhen.ANY_TIME and len(found.values("add_when")) > 1:
        yield "No game adds while a pair is left. If your game forbids that, set no-pair."
    yield f"Moves can't show {_NEVER_SHOWN}."


def _unexplained(record: Record, game: pairs.LoggedGame, found: pairs.FoundRules) -> Iterator[str]:
    if found.conflicts:
        yield f"Game {heading(record)} fits only rules that the games before it rule out."
        yield "Were they logged by different versions of the game?"
        return
    yield f"No combination of {', '.join(SHOWN_BY_MOVES)} explains game {heading(record)}."
    yield f"Under the rules in force, {game.fault_under({})}."
    yield "Check the other rules, such as the points and diagonals: noguess config lists them."


def _word(value: object) -> str:
    return str(value).lower()

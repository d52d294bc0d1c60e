"""noguess pairs replay --find-rules."""

from collections.abc import Iterator, Sequence

import pairs_logic as pairs
from pairs_logic.game.logged import SHOWN_BY_MOVES, Settings

from ..cli.job import Job, heading
from ..cli.options import errors_name
from ..config.text import as_comments, rules_text
from ..errors import UserError
from ..output import terminal
from ..output.formats import Format
from ..reading.logs.games import logged_game
from ..reading.model import Record

_NEVER_SHOWN = "idle_hint_spent, hint_shows, max_hints and retry_lost_level"


def write_found_rules(job: Job) -> None:
    if job.format is not Format.TABLE:
        terminal.warn("--format does nothing with --find-rules, which prints a config")
    with job.open_sink() as sink:
        records = [record for record in job.valid_records() if record.moves]
        if not records:
            raise UserError("--find-rules needs games with moves")
        games = [_logged_game(job, record) for record in records]
        found = pairs.find_rules(games)
        if found.unexplained is not None:
            for line in _unexplained(records[found.unexplained], games[found.unexplained], found):
                job.fail(line)
            sink.abandon()
            return
        in_force = {rule: getattr(job.config.rules, rule) for rule in SHOWN_BY_MOVES}
        nearest = max(found.fitting, key=lambda settings: len(settings.items() & in_force.items()))
        settled = {
            rule: value
            for rule, value in nearest.items()
            if len(found.values(rule)) == 1 or value != in_force[rule]
        }
        notes = list(_notes(games, found, nearest, in_force))
        sink.write(f"{as_comments(notes)}\n{rules_text(settled)}")
    job.say_notes(notes)


def _logged_game(job: Job, record: Record) -> pairs.LoggedGame:
    with errors_name(heading(record)):
        return logged_game(record, job.reading.mapping)


def _notes(
    games: Sequence[pairs.LoggedGame],
    found: pairs.FoundRules,
    nearest: Settings,
    in_force: Settings,
) -> Iterator[str]:
    scores = sum(game.score is not None for game in games)
    endings = sum(len(game.statuses) < len(pairs.Status) for game in games)
    yield (
        f"These rules fit the moves of {terminal.counted(len(games), 'game')}, "
        f"{terminal.counted(scores, 'logged score')} and "
        f"{terminal.counted(endings, 'logged ending')}."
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

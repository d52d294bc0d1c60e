"""A config written as TOML by tomlkit, with each setting's comment beside it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import tatami_logic as tatami
from noguess_core.settings import comments_of
from pairs_logic import PLAYERS, Audience, Player

from . import Config
from .bands import Band
from .deal_targets import DealTarget
from .pairs_section import PairsSection
from .tatami_section import FitCheck, LevelSettings

Entry = tuple[str, object, str]
"""A key, its value, and a comment."""

_SELDOM_SET = list(vars(Player()))[list(vars(Player())).index("idle_adds") :]
"""These are listed only where they count, and all of them for the scanner."""
_TITLE = (
    "Settings for noguess --config FILE. Keep only what you change.",
    '"assumed" marks what the games don\'t state and nobody has measured.',
)
_ON_TATAMI_LEVELS = (
    "By level or range. size is rows x columns, mat its length, clock in seconds.",
    'Targets for tatami generate and check go here too: 5-9 = { tier = 2, difficulty = "400-600" }',
    'or, for stuck boards, 30-40 = { needs = "line-fill" }',
    "Clocks may be a ramp: 20-30 = { clock = { from = 300, to = 200 } }",
)
_ON_PAIRS_LEVELS = (
    "Targets for pairs generate and pairs check; also difficulty, adds and adds_used:",
    '1-5 = { squares = 30, opening_pairs = "4-8", win_rate = "0.7-0.8" }',
    'or a ramp: 1-30 = { win_rate = { from = 0.85, to = 0.5, within = 0.05 }, player = "regular" }',
    'or every fifth level, for two players: "5-30/5" = { player = ["regular", "scanner"] }',
)


def config_text(config: Config) -> str:
    return "\n".join([as_comments(_TITLE), tatami_text(config), pairs_text(config)])


def tatami_text(config: Config) -> str:
    tables = [
        _table("tatami", _entries(config.tatami_section), aligned=True),
        _table("tatami.levels", map(_level, config.schedule.items()), _ON_TATAMI_LEVELS),
        *(time_model_text(name, model) for name, model in config.time_models.items()),
        *(fit_check_text(name, check) for name, check in config.fit_checks.items()),
    ]
    return "\n".join(tables)


def pairs_text(config: Config) -> str:
    tables = [
        _table("pairs", _entries(PairsSection(config.plays))),
        _table("pairs.rules", _entries(config.rules), aligned=True),
        *(_player(name, player) for name, player in config.players.items() if name != "random"),
        _table("pairs.levels", map(_target, config.deal_targets.items()), _ON_PAIRS_LEVELS),
        *([_table("pairs.audience", _audience(config.audience))] if config.audience else []),
    ]
    return "\n".join(tables)


def rules_text(settings: Mapping[str, object]) -> str:
    return _table("pairs.rules", [(*rule, "fits the log") for rule in settings.items()])


def time_model_text(name: str, model: tatami.TimeModel) -> str:
    costs = dict(zip(("line_fill", "what_if"), model.pass_costs, strict=True))
    assumed = dict(zip(costs, model.assumes_pass_costs, strict=True))
    entries = []
    for key, value, comment in _entries(model):
        basis = "assumed" if assumed.get(key) else model.basis
        entries.append((key, costs.get(key, value), comment.replace("assumed", basis)))
    text = _table(f"tatami.players.{name}", entries, aligned=True)
    if model.evidence:
        text += f"\n{_table(f'tatami.players.{name}.evidence', _entries(model.evidence))}"
    return text


def fit_check_text(name: str, check: FitCheck) -> str:
    return _table(f"tatami.fit_checks.{name}", _entries(check))


def as_comments(lines: Iterable[str]) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def _player(name: str, player: Player) -> str:
    like = [("like", "random", "the player whose habits a new one starts from")]
    usual = Player() if name not in PLAYERS else PLAYERS[name]
    basis = "fitted" if player.fitted_to else "assumed"
    entries = [
        (key, value, comment.replace("assumed", basis))
        for key, value, comment in _entries(player)
        if value or getattr(usual, key) or key not in _SELDOM_SET or name == "scanner"
    ]
    entries = entries if name in PLAYERS else [*like, *entries]
    return _table(f"pairs.players.{name}", entries, aligned=True)


def _level(numbered: tuple[int, tatami.Level]) -> Entry:
    number, level = numbered
    comment = "every board must meet the target" if level.has_target else "extra_givens is assumed"
    return str(number), vars(LevelSettings.of(level)), comment


def _target(numbered: tuple[int, DealTarget]) -> Entry:
    number, target = numbered
    return str(number), vars(target), "for pairs generate and pairs check"


def _audience(audience: Audience) -> Iterator[Entry]:
    import tomlkit

    def rounded(value: float, form: str) -> object:
        return tomlkit.value(format(value, form))

    seen_wins = [rounded(wins, ".3f") for wins in audience.seen_wins]
    yield "fitted_to", audience.fitted_to, "plays; from pairs calibrate"
    yield "seen_wins", seen_wins, "regular's, on those deals"
    yield "made_with", audience.made_with, "a checksum of rules and players"
    for figure, formula in audience.formulas.items():
        parts = {
            "base": rounded(formula.base, ".5g"),
            "weights": {name: rounded(weight, ".5g") for name, weight in formula.weights.items()},
            "margin": rounded(formula.margin, ".3g"),
            "error": rounded(formula.error, ".3g"),
            "error_of_mean": rounded(formula.error_of_mean, ".3g"),
        }
        yield figure, parts, f"from the players' {figure}"
    if audience.predicted_wins != (0, 1):
        predicted = [rounded(wins, ".3f") for wins in audience.predicted_wins]
        yield "predicted_wins", predicted, "the lowest and highest, on those deals"


def _entries(settings: Any) -> list[Entry]:
    """The fields that are declared with a comment."""
    return [(key, getattr(settings, key), text) for key, text in comments_of(settings).items()]


def _table(
    name: str, entries: Iterable[Entry], notes: Iterable[str] = (), aligned: bool = False
) -> str:
    """Line by line, as tomlkit takes quadratic time to fill one table with thousands of levels."""
    import tomlkit

    lines = [
        (tomlkit.dumps({key: _item(value)}).rstrip(), comment) for key, value, comment in entries
    ]
    width = max(len(line) for line, _ in lines) if aligned else 0
    commented = (f"{line:{width}}  {as_comments([comment])}" for line, comment in lines)
    return "".join([f"[{name}]\n", as_comments(notes), *commented])


def _item(value: Any) -> object:
    """A mapping becomes an inline table, without the keys that aren't set."""
    import tomlkit

    if isinstance(value, tuple) and value and isinstance(value[0], tuple) and len(value[0]) == 1:
        return tomlkit.item(list(map(list, value))).multiline(True)  # a triangle
    if not isinstance(value, Mapping):
        return tomlkit.item(str(value) if isinstance(value, Band | str) else value)
    table = tomlkit.inline_table().add(tomlkit.ws(" "))
    table.update({key: _item(part) for key, part in value.items() if part is not None})
    return table.add(tomlkit.ws(" "))

"""A rule or a habit with one of its values, as `--vary` names them."""

import tomllib
from dataclasses import asdict, dataclass
from difflib import get_close_matches

import pairs_logic as pairs
from pairs_logic.game.position import cell_rows
from pairs_logic.players.player import PLANNING, TIPS

from ..calls.setup import Setup
from ..configuration.tables import changed

RULES = tuple(name for name in asdict(pairs.Rules()) if name != "rows")
OF_A_SERIES = ("hints_earned", "hints_bank", "max_hints", "retry_lost_level")
_OF_HINTS = (*OF_A_SERIES, "starting_hints", "idle_hint_spent", "hint_shows")
DEALS_FARMED, _FARMING_BUDGET = 3, 500_000
HABITS = tuple(name for name in asdict(pairs.Player()) if name != "fitted_to")
_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Variant:
    setting: str
    value: object

    def position(self, position: pairs.Position) -> pairs.Position:
        """The varied rule wins over what the record says."""
        if self.setting not in RULES:
            return position
        rules = changed(position.rules, {self.setting: self.value}, "")
        adds = rules.adds if self.setting == "adds" else position.adds_left
        hints = rules.starting_hints if self.setting == "starting_hints" else position.hints_left
        return pairs.Position.of(cell_rows(position.cells, rules.columns), adds, hints, rules)

    def player(self, player: pairs.Player) -> pairs.Player:
        if self.setting == "without_tip":
            return player if self.value == "none" else changed(player, {str(self.value): 0}, "")
        if self.setting == PLANNING and self.value is True:
            return changed(player, {PLANNING: player.look_ahead or 1}, "")
        if self.setting in RULES or (self.value is True and self.setting in TIPS):
            return player  # a tip that is on is heeded as much as this player heeds it
        return changed(player, {self.setting: 0 if self.value is False else self.value}, "")

    @property
    def changes_scoring(self) -> bool:
        return self.setting in RULES and self.setting not in _OF_HINTS

    def best_score(self, setup: Setup, position: pairs.Position) -> pairs.BestScore:
        budget = min(setup.pairs_budget, _FARMING_BUDGET)
        return pairs.best_score(self.position(position), budget=budget, seed=setup.seed)


def tip_variants(player: pairs.Player) -> list[Variant]:
    """With every tip, then without each; and with planning if it has none, else without."""
    planning = Variant("without_tip", PLANNING) if player.look_ahead else Variant(PLANNING, True)
    return [*(Variant("without_tip", tip) for tip in ("none", *TIPS)), planning]


def parse_variants(text: str) -> list[Variant]:
    setting, _, listed = text.partition("=")
    setting = setting.strip().replace("-", "_").rpartition(".")[2]
    words = [word.strip() for word in listed.split(",") if word.strip()]
    if setting == "without_tip":
        tips = (
            list(TIPS)
            if words == ["all"]
            else [word.replace("-", "_") for word in words if word != "none"]
        )
        if not tips or not set(tips) <= {*TIPS, PLANNING}:
            raise ValueError(f"without_tip takes all, or some of {', '.join(TIPS)}, {PLANNING}")
        return [Variant(setting, tip) for tip in ("none", *tips)]
    if setting == "rows":
        raise ValueError("rows can't be varied on one deal; generate deals of each size")
    if setting not in (known := (*RULES, *HABITS, "without_tip")):
        close = get_close_matches(setting.lower(), known, 1)
        advice = f"did you mean {close[0]}?" if close else f"the settings are {', '.join(known)}"
        raise ValueError(f"there is no setting named {setting!r}; {advice}")
    if len(words) < 2:
        raise ValueError(
            f"give two or more values, the baseline first, such as adds=5,4,3; not {text!r}"
        )
    return [Variant(setting, _value(word)) for word in words]


def _value(word: str) -> object:
    try:
        return (
            _SWITCHES[word.lower()]
            if word.lower() in _SWITCHES
            else tomllib.loads(f"v = {word}")["v"]
        )
    except tomllib.TOMLDecodeError:
        return word

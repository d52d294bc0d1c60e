import tomllib

import pytest

from noguess.configuration import Config, parse
from noguess.configuration.text import config_text


def test_the_printed_defaults_read_back_and_each_has_a_comment(noguess):
    text = noguess("config").out
    assert parse(tomllib.loads(text)) == Config()
    assert all("#" in line for line in text.splitlines() if "=" in line)


def test_changed_settings_are_printed_so_that_they_read_back():
    text = """
    tatami = { without = ["mat-place"], last_level = 41, levels = { 3-4 = { tier = 2, difficulty = "easy" }, 41 = { clock = 2.5 } } }
    pairs = { rules = { add_when = "no-pair" }, players.expert.hold_adds = 0, levels."1,3".difficulty = "hard" }
    """  # noqa: E501
    config = parse(tomllib.loads(text))
    assert config != Config()
    assert parse(tomllib.loads(config_text(config))) == config


@pytest.mark.parametrize(
    ("key", "typed", "printed"),
    [
        ("win_rate", "0.00001-0.5", "0.00001-0.5"),
        ("win_rate", "0.001-50%", "0.00001-0.5"),
        ("win_rate", "0.5-0.50000000000001", "0.5-0.50000000000001"),
        ("difficulty", "0.00001-999999999999.9", "0.00001-999999999999.9"),
        ("difficulty", "hard", "64-69.999"),
        ("opening_pairs", 3, "3-3"),
    ],
)
def test_a_band_is_printed_in_a_form_that_reads_back(key, typed, printed):
    config = parse({"pairs": {"levels": {"1": {key: typed}}}})
    again = tomllib.loads(config_text(config))
    assert (again["pairs"]["levels"]["1"], parse(again)) == ({key: printed}, config)


@pytest.mark.parametrize("clock", [1e-07, 0.1 + 0.2, 1_000_000])
def test_a_clock_is_printed_with_every_digit(clock):
    config = parse({"tatami": {"levels": {"1": {"clock": clock}}}})
    assert parse(tomllib.loads(config_text(config))).schedule[1].clock == clock


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[tatmi]", "tatmi: unknown key; did you mean tatami?"),
        ("pairs.rules.ads = 3", "pairs.rules.ads: unknown key; did you mean adds?"),
        ("pairs.rules.adds = -1", "pairs.rules.adds must be a whole number from 0 to 20, not -1"),
        ("pairs.rules.adds = 12", "could grow"),
        ("pairs.rules.adds = true", "pairs.rules.adds: expected int"),
        (
            "pairs.rules.add_when = 'never'",
            "pairs.rules.add_when: expected one of any-time, no-pair",
        ),
        ("pairs.players.novice.overlook_gap = 1.0", "overlook_gap must be a chance"),
        ("pairs.players.random.impatience = 1", "pairs.players.random"),
        ("pairs.levels.1.difficulty = '9-1'", "pairs.levels.1.difficulty"),
        ("tatami.without = ['touch']", "tatami.without"),
        ("tatami.levels.5.size = 7", "tatami.levels.5: the room is 7×7"),
        ("tatami.levels.5.clock = 0", "tatami.levels.5.clock"),
        ("tatami.levels.50.clock = 9", "last_level"),
        ("tatami.last_level = 41", "tatami.levels.41.clock"),
        ("tatami.players.regular.tap = nan", "tap must be"),
        ("tatami.players.regular.sweep = [1]", "tatami.players.regular.sweep"),
        ("pairs.plays = 1", "pairs.plays must be a whole number from 2 to 1,000,000"),
        ("pairs.levels.2.win_rate = 0.5", "pairs.levels.2.win_rate: expected LOW-HIGH"),
        ("pairs.levels.2.win_rat = '0-1'", "pairs.levels.2.win_rat: unknown key; did you mean"),
        ("tatami = 3", "tatami: expected"),
        ("tatami = [", "c.toml"),
    ],
)
def test_a_fault_is_named(noguess, save, text, said):
    ran = noguess("config --config", save(text, "c.toml"))
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_only_a_whole_model_from_the_first_release_has_no_cost_for_empty_squares():
    def regular(*settings):
        config = None
        for setting in settings:
            config = parse({"tatami": {"players": {"regular": setting}}}, config)
        return config.time_models["regular"].empty_square

    first_release = {"fixed": 80.0, "sweep": [0.07, 0.21, 0.63], "tap": 0.4, "spread": 0.5}
    assert regular(first_release) == regular(first_release | {"fitted_to": 70}) == 0
    assert regular({"fixed": 80}) == regular(first_release | {"fixed": 5}) == 1.8
    assert regular({"tap": 1}) == 1.8
    assert regular({"fixed": 8, "empty_square": 2}, {"fixed": 9}) == 2


def settings_in(table, path=()):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from settings_in(value, (*path, key))
        else:
            yield (*path, key), value


def test_setting_any_one_value_to_its_default_changes_nothing():
    settings = list(settings_in(tomllib.loads(config_text(Config()))))
    assert len(settings) > 200
    for path, value in settings:
        for key in reversed(path):
            value = {key: value}
        assert parse(value) == Config(), path

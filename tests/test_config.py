import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.config import Config, ConfigError, load_config
from companion.config.reading import buzzer_despite_faults
from companion.rules import Board, InvalidRulesError, Rules

CLEAN = """\
board = "cross4"
colours = ["red", "#00ff00", "pink", "blue"]

[rules]
preset = "quick"
centre = "first_star"

[leds]
brightness = 0.25

[buttons]
go = 17
"""


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "board.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path, **options)

    return load


def test_the_defaults_are_the_reference_build(load):
    config = load("")
    assert config == Config() == load_config(None)
    assert (config.board.name, config.leds.pin, config.sound.buzzer) == ("classic6", 18, 12)
    assert list(config.button_pins.values()) == [
        *(4, 17, 27, 22, 5, 6),
        *(13, 19, 26, 16, 20, 21),
        *(23, 24, 25),
    ]


def test_a_clean_file(load):
    config = load(CLEAN)
    assert config.rules == Rules(marbles=2, head_start=True, centre="first_star")
    assert [colour.name for colour in config.seat_colours] == ["red", "green", "pink", "blue"]
    assert (config.button_pins["go", None], config.button_pins["next", 3]) == (17, 16)
    assert config.leds.brightness == 0.25


@pytest.mark.parametrize(
    "written",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r"),
        f"# f\u00fcr Oma\n{CLEAN}".encode("cp1252"),
        CLEAN.upper(),
        CLEAN.replace('"quick"', '" Quick "').replace("[leds]", "  [ leds ]  "),
        CLEAN.replace('"cross4"', "\u201ccross4\u201d"),
        CLEAN.replace("17", '"GPIO17"'),
        CLEAN.replace("17", "[17]"),
        CLEAN.replace("0.25", '"25%"'),
        CLEAN.replace("colours", "color").replace("centre", "center"),
        CLEAN.replace("#00ff00", "Green"),
        CLEAN.replace("#00ff00", "#0F0"),
        CLEAN.replace("first_star", "first star"),
    ],
)
def test_other_ways_of_writing_it_give_the_same_config(load, written):
    assert load(written) == load(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("brightness", "brigthness", "line 9: leds.brigthness: .*did you mean 'brightness'"),
        ("[leds]", "[led]", "line 8: led: .*did you mean 'leds'"),
        ("centre =", "centr =", "line 6: rules.centr: .*did you mean 'centre'"),
        ("first_star", "middle", "line 6: .*one of any, first_star, off"),
        ("0.25", "50", "line 9: leds.brightness: .*at most 1"),
        ("0.25", "50%", 'line 9: not valid TOML.*"50%"'),
        ("go = 17", "go = 17\ngo = 4", "line 13: .*once"),
        ("go = 17", "go = 17\nGO = 4", "line 13: buttons.go: is given twice"),
        ("go = 17", "go = 40", "line 12: buttons.go: 40 is not a pin"),
        ("go = 17", "go = -4", "line 12: buttons.go: -4 is not a pin"),
        ("go = 17", "go = [4, 17]", "line 12: buttons.go: cross4 has 4 seats"),
        ("go = 17", "go = 19", r"line 12: .*GPIO19 .* buttons.go and by buttons.next \(seat 1\)"),
        ("go = 17", "pin = 17", r"line 12: buttons.pin: this key belongs under \[leds\]"),
        ("brightness", "leds.brightness", r"line 9: leds.leds: .*under \[leds\], with no 'leds.'"),
        ("centre", "rules.centre", r"line 6: rules.rules: .*under \[rules\], with no 'rules.'"),
        ("pink", "white", "line 2: colours: 'white' is too near white"),
        ("pink", "pinc", "line 2: .*did you mean 'pink'"),
        ("pink", "#f01010", "line 2: colours: seats 0 and 2 both look red"),
        (', "blue"', "", "line 2: colours: cross4 has 4 seats"),
        ("brightness = 0.25", "chain = [0, 1, 1]", "line 9: leds.chain: hole 1 is listed 2 times"),
        ("brightness = 0.25", "chain = [0, 60]", "line 9: leds.chain: cross4 has no hole '60'"),
        ("brightness = 0.25", "chain = [0]", "line 9: leds.chain: every LED .* add 1, 2"),
        ("brightness = 0.25", 'order = "RRB"', "line 9: leds.order: 'RRB' is not a colour order"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(load, old, new, message):
    with pytest.raises(ConfigError, match=rf"board\.toml, {message}"):
        load(CLEAN.replace(old, new))


def test_a_switch_is_read_in_any_letter_case_and_false_closes_a_shortcut(load):
    config = load("[rules]\nhead_start = TRUE\nstars = False\ncentre = 'no'\n[phone]\nenabled=True")
    assert config.rules == Rules(head_start=True, stars="off", centre="off")
    assert config.phone.enabled


def test_every_fault_is_listed_at_once(load):
    with pytest.raises(ConfigError) as refusal:
        load('colours = ["rde", "white"]\nsound = 1\n[leds]\nself = 1\npin = 99')
    keys = [line.split(": ")[1] for line in str(refusal.value).splitlines()]
    assert keys == ["colours", "colours", "leds.pin", "leds.self", "sound"]


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ("[leds\n# buzzer = 2", 12),
        ("bored = 1\n[Sound]\n  Buzzer = \u201cGPIO3\u201d  # moved", 3),
        ("sound = { buzzer = 2, speech = 7 }", 2),
        ("sound.buzzer = False\noops", None),
        ("[sound]\nbuzzer = 99", None),
    ],
)
def test_the_buzzer_is_found_in_a_file_that_does_not_load(tmp_path, text, pin):
    (tmp_path / "c.toml").write_text(text)
    assert buzzer_despite_faults(tmp_path / "c.toml") == pin


def test_a_config_cannot_be_changed():
    with pytest.raises(AttributeError):
        Config().leds.pin = 12


def test_the_language_is_one_of_three(load):
    assert (load("").language, load('Language = " FR"').language) == ("en", "fr")
    with pytest.raises(ConfigError, match=r"line 1: language: .*en, es, fr"):
        load('language = "klingon"')


def test_a_family_preset_keeps_its_name_and_can_be_the_default(load):
    config = load('[rules]\npreset = "oma ilse"\nstars = "off"\n[presets."Oma Ilse"]\nMarbles = 3')
    assert config.presets == {"Oma Ilse": Rules(marbles=3)}
    assert config.rules == Rules(marbles=3, stars="off")


GRANDMA = """[presets."Grandma's way"]\npreset = "1965"\nmarbles = 3\n"""


@pytest.mark.parametrize(
    "text",
    [
        f'{GRANDMA}[rules]\npreset = "Grandma\u2019s way"',
        f"{GRANDMA}[rules]\nPreset = \u2018GRANDMA\u2019S  WAY\u2019",
        f'rules = "grandma\u00b4s\u00a0way"\n{GRANDMA}',
        f"""rules = "Grandma's way"\n{GRANDMA}""".replace("a's way\"]", 'a\u2019s way"]'),
        f"""{GRANDMA}[presets."Ren\u00e9e"]\npreset = "grandma's way"\n"""
        '[rules]\npreset = "Rene\u0301e"',
    ],
)
def test_a_family_preset_is_found_however_its_name_is_typed(load, text):
    assert load(text).rules == Rules(marbles=3, extra_turn_needs_move=True, stars="to_home_star")


def test_the_rules_flag_finds_a_family_preset_and_suggests_one(board):
    table = board(config=GRANDMA, preset="grandma\u2019s way")
    assert table.state["rules"] == "Grandma's way"
    with pytest.raises(InvalidRulesError, match="""did you mean "Grandma's way"\\?"""):
        board(config=GRANDMA, preset="granma way")


def test_numbers_and_switches_are_read_in_any_spelling(load):
    rules = 'marbles = 2.0\nstart_rolls = ["6", 5.0]\nextra_turn_rolls = 1\nhead_start = "On"'
    config = load(f'[leds]\npin = 21.0\n[buttons]\nnext = 2\n[rules]\nstars = "Off"\n{rules}')
    assert config.leds.pin == 21
    assert config.rules == Rules(2, (5, 6), (1,), head_start=True, stars="off")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"marbles{'.a' * 1500} = 1", "this key has too many parts"),
        (f"""marbles{' . "a"' * 9000} = 1""", "this key has too many parts"),
        (f"[board{'.a' * 30_000}]", "this key has too many parts"),
        (f"marbles = 0x{'f' * 90}", "rules.marbles: .* from 1 to 6, not a huge number"),
        (f'"{"k" * 5000}" = 1', r"rules\.'k+\.\.\.: unknown house rule"),
    ],
    ids=lambda text: text[:20],
)
def test_an_outsize_key_or_value_gets_a_short_message_with_its_line(load, line, message):
    with pytest.raises(ConfigError, match=rf"board\.toml, line 2: {message}.{{0,250}}$"):
        load(f"[rules]\n{line}\n\n[leds]\npin = 18")


@pytest.mark.parametrize(
    "value",
    ["[" * 980 + "]" * 980, f"{{a{'.a' * 20_000} = 1}}", f"0x{'f' * 5000}", "9" * 5000],
    ids=lambda text: text[:20],
)
def test_a_value_too_deep_or_long_for_python_is_refused(load, value):
    with pytest.raises(ConfigError, match=r"board\.toml.{0,350}$"):
        load(f"[rules]\nmarbles = {value}")


@pytest.mark.parametrize(
    "name", ["A\u00f1o nuevo", "M\u00c9M\u00c9", "\u00d1\u20ac \u0153", "\u00e9", "Jo\u2019s", "Jo"]
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_name_is_read_rightly_in_each_encoding(load, name, encoding):
    for rest in ("", CLEAN.partition("\n\n")[2]):
        assert list(load(f'[presets."{name}"]\n{rest}'.encode(encoding)).presets) == [name]


def test_a_message_passes_no_control_code_to_the_terminal(load):
    with pytest.raises(ConfigError, match=r"'\\x1b\[2j': unknown key"):
        load('"\\u001b[2J" = 1')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'{GRANDMA}[rules]\npreset = "Granma way"',
            "line 5: rules.preset: .*'Granma way'; did you mean .Grandma's way",
        ),
        (f'rules = "ours"\n{GRANDMA}', "line 1: rules: .*choose from .*wahoo, Grandma's way"),
        ('[presets."St. Jo\u2019s"]\n\nmarbles = 9', "line 3: presets.st._jo's.marbles: .*1 to 6"),
        ("[presets.oma]\nmarbles = 3\nMarbles = 2", "line 3: .*marbles is given twice"),
        ('[rules]\nstars = "Of"', "line 2: rules.stars: .*off, not 'Of'"),
        ("[presets.oma]\n\nmarbels = 3", "line 3: presets.oma.marbels: .*did you mean 'marbles'"),
        ("[presets.kids]\nmarbles = 3", "line 1: presets: the name 'kids' is taken"),
        ("[presets]\nmarbles = 3", "line 1: presets: give each preset a section"),
        ("[phone]\nport = 80", "line 2: phone.port: .*from 1024"),
    ],
)
def test_faults_in_presets_and_the_phone_page(load, text, message):
    with pytest.raises(ConfigError, match=message):
        load(text)


def test_the_board_flag_beats_the_file_and_is_checked_against_it(load):
    assert load("", board=Board.named("cross4")).board.seats == 4
    with pytest.raises(ConfigError, match="classic6 has 6 seats"):
        load(CLEAN, board=Board.named("classic6"))


def test_a_missing_or_huge_file_is_refused(load, tmp_path):
    with pytest.raises(ConfigError, match="No such file"):
        load_config(tmp_path / "absent.toml")
    with pytest.raises(ConfigError, match="at most 64 KiB"):
        load("#" * 70_000)


TOML_VALUES = st.recursive(
    st.sampled_from(["0", "-1", "17", "1e99", "nan", "true", '""', '"off"', '"red"', "1979-05-27"]),
    lambda inner: (
        st.lists(inner, max_size=7).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(st.sampled_from(["preset", "x", "go"]), inner).map("{{{0[0]} = {0[1]}}}".format)
    ),
    max_leaves=8,
)
KEYS = [*Config.declared_keys(), "rules.preset", "rules.stars", "presets.a", "presets.a.marbles"]
KEYS += [
    f"{name}.{key}"
    for name in ("leds", "buttons", "sound", "phone")
    for key in getattr(Config(), name).declared_keys()
]


@settings(
    max_examples=400,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.dictionaries(st.sampled_from(KEYS), TOML_VALUES, min_size=1, max_size=2))
def test_any_value_of_any_key_is_used_or_refused_with_its_line(load, entries):
    try:
        load("\n".join(f"{key} = {value}" for key, value in entries.items()))
    except ConfigError as error:
        message = str(error)
    else:
        return
    assert "board.toml, line" in message


def test_any_shape_can_be_named_and_its_marbles_must_fit(tmp_path):
    file = tmp_path / "board.toml"
    file.write_text('board = "4x12h5g1"\n[rules]\nmarbles = 5\npass_own = "Track"')
    config = load_config(file)
    assert (config.board.homes, config.rules) == (5, Rules(marbles=5, pass_own="track"))
    file.write_text('board = "4x12"\n[rules]\nmarbles = 5')
    with pytest.raises(ConfigError, match=r"line 3: rules.marbles: 4x12 has 4 Home holes"):
        load_config(file)

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from league.rules.options import PRESETS
from tests.factories import EXAMPLES
from tests.files.helpers import xlsx

POINTS = {
    "Anna Öller": 2348.5,
    "Jürgen Weiß": 2359,
    "Resi Huber": 2401.5,
    "Sepp Müller": 2400.5,
    "Vroni Gruber": 2383,
}
ROWS = [["Spiel", "Anna", "Bert"], [1, 20, "27*"]]


def score(path, rules, *arguments):
    """No test here may use the database, and pytest-django would refuse it."""
    out = io.StringIO()
    with translation.override("en"):
        call_command(
            "score", str(EXAMPLES / path), *(["--rules", rules] if rules else []), *arguments, stdout=out
        )
    return out.getvalue()


def state(path, rules, *arguments):
    return json.loads(score(path, rules, "--json", *arguments))


@pytest.mark.parametrize(
    "path",
    [EXAMPLES / "bezirkswertung.csv", *sorted(EXAMPLES.glob("as-saved/*"))],
    ids=lambda path: path.name,
)
def test_score_bezirkswertung_however_saved(path):
    result = state(path, "bezirkswertung")

    assert {player["name"]: player["points"] for player in result["players"]} == POINTS
    assert result == state("bezirkswertung.csv", "bezirkswertung")


def test_score_hosn_obe():
    assert score("hosn-obe.csv", "hosn-obe").splitlines() == [
        "Finished: 10 deals. First place: Anna.",
        "",
        "Rank  Player    Tokens  Points",
        "  1.  Anna    swimming       3",
        "  2.  Resi         out       2",
        "  3.  Jürgen       out       1",
        "  4.  Sepp         out       0",
    ]
    assert [deal["paid"] for deal in state("hosn-obe.csv", "hosn-obe")["deals"][5:9]] == [
        [1],
        [0, 1, 2],
        [0, 2],
        [],
    ]


def test_score_hosenabe():
    result = state("hosenabe.csv", "hosenabe")

    assert [(one["name"], one["status"], one["place"]) for one in result["players"]] == [
        ("Urs", "out", 2),
        ("Vreni", "out", 3),
        ("Käthi", "swimming", 1),
    ]
    assert (result["deals"][1]["paid"], result["deals"][5]["paid"]) == ([1, 2], [])


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("refused/*")), ids=lambda path: path.stem)
def test_score_refused_examples(path):
    with pytest.raises(CommandError, match=rf"^[^\n]*: Row 3, Deal 2\b[^\n]*\[{path.stem}\]$"):
        score(path, "bezirkswertung")


def test_score_option_overrides_the_preset_and_the_file(tmp_path):
    path = tmp_path / "partie.csv"
    path.write_text("Hausregeln,tokens=2,deck=36\nAnna,Bert\n22,27")

    assert score(path, "hosn-obe", "--option", "tokens=5").splitlines() == [
        "Not finished: 1 deal so far. Bert deals next.",
        "",
        "Rank  Player  Tokens  Points",
        "      Anna         4",
        "      Bert         5",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hosn-obe.csv", "schnapsen"], "“schnapsen” is not possible for rules"),
        (["hosn-obe.csv", "hosn-obe", "--option", "lives=3"], "There is no option “lives”"),
        (["hosn-obe.csv", "hosn-obe", "--option", "tokens"], "is not possible for tokens"),
        (["hosn-obe.csv", None], "does not name all its rules. Choose a rule set with --rules: hosn-obe"),
        (["nowhere.csv", "hosn-obe"], "nowhere.csv: There is no such file"),
        (["refused", "hosn-obe"], "refused: The file cannot be opened"),
    ],
)
def test_score_bad_arguments(arguments, message):
    with pytest.raises(CommandError, match=message):
        score(*arguments)


def test_score_workbook_finds_its_one_sheet_and_refuses_two(tmp_path):
    path = tmp_path / "abend.xlsx"
    path.write_bytes(xlsx(Notizen=[["Wirt", "Huber"]], Eins=ROWS))
    assert state(path, "hosn-obe")["deals"][0]["paid"] == [0]

    path.write_bytes(xlsx(Eins=ROWS, Zwei=ROWS))
    with pytest.raises(CommandError, match="several sheets: Eins, Zwei"):
        score(path, "hosn-obe")


@pytest.mark.parametrize("preset", ["hosn-obe", "hosenabe", "bezirkswertung"])
def test_score_needs_no_rule_set_if_the_file_names_every_option_as_a_phone_does(tmp_path, preset):
    named = [f"{name}={value}" for name, value in PRESETS[preset].as_json().items() if value is not None]
    path, deals = tmp_path / "handy.csv", (EXAMPLES / f"{preset}.csv").read_text(encoding="utf-8")

    path.write_text(f"Hausregeln,{','.join(named)}\n{deals}", encoding="utf-8")
    assert state(path, None) == state(f"{preset}.csv", preset)
    assert state(path, None, "--option", "faces=french")["options"]["faces"] == "french"

    path.write_text(f"Hausregeln,{','.join(named[1:])}\n{deals}", encoding="utf-8")
    with pytest.raises(CommandError, match="does not name all its rules"):
        score(path, None)


def test_phones_file_from_before_the_newer_options_is_not_given_the_rule_sets():
    kept = EXAMPLES.parent / "releases/0.1.0/evening/phone.csv"

    assert json.loads(score(kept, "schnauz", "--json"))["options"] == PRESETS["hosn-obe"].as_json()

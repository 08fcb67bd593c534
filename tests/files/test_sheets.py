import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rules.state import state_of
from tests.files.helpers import ods, problems_of, sheet_of, xlsx

HEADER = "Spiel,Anna,Bert,Cilli,Dora,Emil\n"
DEALS = "1,28*,20,19,27,30.5\n2,HA HK H9,30.5*,19,27,-\n3,10,20,Hosn,27,30\n"
CLEAN = HEADER + DEALS
CELLS = [line.split(",") for line in CLEAN.splitlines()]


def state(data, preset="bezirkswertung", **options):
    sheet = sheet_of(data, preset, **options)
    return state_of(sheet.result, sheet.names)


def points(data, preset="bezirkswertung", **options):
    return {stint["name"]: stint["points"] for stint in state(data, preset, **options)["stints"]}


def each_row(change):
    return "\n".join(",".join(change(number, list(row))) for number, row in enumerate(CELLS))


def test_read_sheet_clean():
    assert points(CLEAN) == {"Anna": 69, "Bert": 71.5, "Cilli": 69, "Dora": 81, "Emil": 60.5}


SAVED = {
    "unquoted decimal commas": CLEAN.replace(".", ",") + "Summe,69,71,5,69,81,60,5",
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "title": "Spiel vom 3.1.,Tisch 12\nTisch,12,Runde,2\n\n" + CLEAN,
    "title with numbers": "Tisch,12,Spiele,30\n" + CLEAN,
    "title with numbers, no numbers": "Tisch,12,Spiele,30,,Au\n" + each_row(lambda number, row: row[1:]),
    "as the phone saves it": "Hausregeln,deck=32,feuer_value=30.5,deals=90\nErster Geber,Anna\n" + CLEAN,
    "group row": ",Spieler,,,,\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```",
    "no numbers": each_row(lambda number, row: row[1:]),
    "no numbers, title, total": "Liste,Tisch 1\n"
    + each_row(lambda n, row: row[1:])
    + "\nSumme,69,71.5,69,81,60.5",
    "numbers without heading": CLEAN.removeprefix("Spiel"),
    "numbers from 31, with dots": each_row(lambda n, row: [f"{n + 30}." if n else "Nr.", *row[1:]]),
    "empty columns": each_row(lambda number, row: ["", *row[:3], "", *row[3:], ""]),
    "remarks": each_row(lambda n, row: [*row, ["Bemerkung", "", "2 Bier", ""][n]]),
    "column of words": each_row(lambda number, row: [*row, "ja" if number else "geprüft"]),
    "column with the table": each_row(lambda number, row: ["10" if number else "Tisch", *row]),
    "unused rows of a form": CLEAN + "4,,,,,\n5,,,,,\nSUMME:,69,71½,69,81,60½",
    "header again on a new page": CLEAN.replace("3,10", HEADER + "3,10"),
    "subtotals": CLEAN.replace("3,10", "Summe,59,51.5,38,54,30.5\n3,10") + "Summe,10,20,31,27,30",
    "places below the total": CLEAN + "Total,69,71.5,69,81,60.5\nRang,3,2,3,1,5",
    "heading of a round": CLEAN.replace("3,10", "Runde 2\n3,10"),
    "signature": CLEAN + "Unterschrift: Anna",
    "ods": ods([[float(c) if c.replace(".", "").isdigit() else c for c in row] for row in CELLS]),
    "30.5 as a date": xlsx(
        A=[[datetime.date(2026, 5, 30) if c == "30.5" else c for c in row] for row in CELLS]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_read_sheet_as_people_save_it(way):
    assert state(SAVED[way]) == state(CLEAN)


def test_read_sheet_says_what_it_passed_over():
    assert sheet_of(SAVED["remarks"] + "\nUnterschrift").notes == [
        "The column “Bemerkung” holds no hands and was passed over.",
        "Row 5: This is no deal and was passed over.",
    ]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        (HEADER + "1,28*,xyz,19,27,30", "Row 2, Deal 1, Bert: “xyz” is not a hand", "[unreadable_hand]"),
        (
            HEADER + "1,28*,20*,19,27,30",
            "Row 2, Deal 1, Anna, Bert: Only one player knocks",
            "[knocker_invalid]",
        ),
        (HEADER + "1?,28*,20,19,27,30", "Row 2, Deal 1, Anna: Only one player knocks", "[knocker_invalid]"),
        (HEADER + "1,28*,20,19,27", "Row 2, Deal 1, Emil: The hand is missing", "[missing_hand]"),
        (HEADER + "1,28*,20,19,27,30,29", "Row 2: “29” stands in a column without a heading", ""),
        (CLEAN.replace("\n3,", "\n4,"), "Row 4: Deal 3 should come here, not deal 4", "[deal_number]"),
        (CLEAN.replace("\n3,", "\n2,"), "Row 4: Deal 3 should come here, not deal 2", "[deal_number]"),
        (CLEAN.replace("\n3,", "\n#BEZUG!,"), "Row 4: “#BEZUG!” is neither", "[deal_number]"),
        (CLEAN + "Summe,69,71,69,81,60.5", "Row 5, Bert: The total says “71”, but the deals make 71½", "]"),
        (CLEAN.replace("Bert", "ANNA"), "Row 1, ANNA: This name is there twice", "[duplicate_player]"),
        (
            CLEAN.replace("Bert", "Be\x1brt"),
            "Row 1, Be\ufffdrt: This name is too long or has invisible",
            "[invalid_name]",
        ),
        ("A,B,C,D\n28*,20,19,27", "Row 1: These rules are for 5 to 6 players, not for 4", "[player_count]"),
        ("A,B,C,D,E,F,G\n28*,20,19,27,9,9,9", "Row 1: These rules are for 5 to 6 players, not for 7", "]"),
        (CLEAN + "4;28*;20;19;27;30", "Row 5: “4;28*;20;19;27;30” is neither", ""),
        (CLEAN + "Summe\nSpiel,F,G,H,I,J\n4,28*,20,19,27,30", "Row 6: Another sheet seems to begin here", ""),
        (DEALS, "No sheet was found", ""),
        ("Hausregeln,tokens=12\n" + CLEAN, "“12” is not possible for tokens", ""),
    ],
)
def test_read_sheet_refuses_with_row_player_and_cause(text, start, end):
    [problem] = problems_of(sheet_of, text)

    assert (problem[: len(start)], problem.endswith(end)) == (start, True)


def test_read_sheet_reports_every_faulty_row_of_a_points_sheet():
    problems = problems_of(sheet_of, HEADER + "1,28*,22,19,27,30\n2,28*,20,19,27,30\n3,28*,20,19,12,30")

    assert [problem.partition(":")[0] for problem in problems] == [
        "Row 2, Deal 1, Bert",
        "Row 4, Deal 3, Dora",
    ]


def test_read_sheet_deal_past_the_end():
    assert problems_of(sheet_of, CLEAN, deals=1) == [
        "Row 3, Deal 2: This sheet is finished and takes no more deals. [sheet_finished]"
    ]


def test_read_sheet_substitute_at_a_table_of_six():
    text = "Nr,A,B,C,D,E,F,G\n1,28*,20,19,27,30,9,-\n2?,-,20,19,27,30,9,25"

    assert points(text) == {"A": 29, "B": 40, "C": 38, "D": 54, "E": 60, "F": 18, "G": 25}
    assert state(text)["deals"][1]["knocker"] == "unknown"


def test_read_sheet_sitting_out_the_first_deal_at_a_table_of_five():
    assert points(HEADER + "1,28*,20,19,27,-")["Emil"] == 0


TOKEN_GAME = """Hausregeln,tokens=2,swimming=false
Erster Geber,Bert
Spiel,Anna,Bert,Cilli,Dora,Emil
1,zahlt,frei,-,frei,
,,,geht,,für Anna
2,,27,,28,19
3,,zahlt,,frei,
Ende
"""


def test_read_sheet_token_game_with_who_pays_leaving_and_a_substitute():
    result = state(TOKEN_GAME, "hosn-obe")

    assert [(player["name"], player["tokens"], player["place"]) for player in result["players"]] == [
        ("Emil", 0, 3),
        ("Bert", 1, 2),
        ("Cilli", 0, 4),
        ("Dora", 2, 1),
    ]
    assert [deal["dealer"] for deal in result["deals"]] == [1, 3, 1]


def test_read_sheet_hand_in_the_column_of_who_was_replaced():
    problems = problems_of(sheet_of, TOKEN_GAME.replace("2,,27,,28,19", "2,19,27,,28,"), "hosn-obe")

    assert [(problem.partition(":")[0], problem.split()[-1]) for problem in problems] == [
        ("Row 6, Deal 2, Anna", "[player_out]"),
        ("Row 6, Deal 2, Emil", "[missing_hand]"),
    ]


def test_read_sheet_deal_marked_as_corrected_keeps_the_hand_of_who_is_out():
    text = "Spiel,Anna,Bert,Cilli\n1,9,20,27\n2{},30,20,27"
    rules = {"tokens": 1, "swimming": False}

    assert problems_of(sheet_of, text.format(""), "hosn-obe", **rules)[0].endswith("[player_out]")
    assert state(text.format("!"), "hosn-obe", **rules)["deals"][1]["ignored"] == [0]


WORDS = "Spiel Anna Bert 1 2 2! 3? 28* 20 30 5 - * Summe Ende geht kommt zahlt frei Hausregeln tokens=1"


@settings(max_examples=400)
@given(
    st.lists(
        st.lists(st.sampled_from([*WORDS.split(), "", "", "für Anna", "für Bert"]), max_size=5), max_size=6
    ),
    st.sampled_from(["", "Spiel,Anna,Bert,Cilli\n"]),
    st.sampled_from(["hosn-obe", "bezirkswertung"]),
)
def test_read_sheet_any_jumble_is_read_or_refused(rows, header, preset):
    text = header + "\n".join(map(",".join, rows))

    assert (
        problems_of(state, text, preset, min_players=2)
        or len(state(text, preset, min_players=2)["stints"]) > 1
    )

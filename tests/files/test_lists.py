import datetime

import pytest

from league.files.parts import ListPart, SheetPart, TotalsPart
from league.files.people import Person
from league.files.totals import Sitting
from tests.files.helpers import ods, problems_of, xlsx
from tests.transfer.imports import parts_of, sheet_text

PEOPLE = [Person("Anna Öller", "", "SV Au", ("Damen", "Senioren")), Person("Jürgen Weiß")]
ROWS = [["Name", "Verein", "Kategorie"], ["Anna Öller", "SV Au", "Damen, Senioren"], ["Jürgen Weiß", "", ""]]
TOTALS = "Name;Spiele;Punkte\nAnna;90;2348,5\nBert;30;781\n"


def only_part(content):
    [part] = parts_of(None, content)
    return part


def lines(content):
    return [(line.person.name, line.games, line.halves) for line in only_part(content).lines]


@pytest.mark.parametrize(
    "content",
    [
        "Name;Verein;Kategorie\nAnna Öller;SV Au;Damen, Senioren\nJürgen Weiß;;".encode("cp1252"),
        'first name,last name,club,category\nAnna,Öller,SV Au,"Damen; Senioren"\nJürgen,Weiß',
        "Nr.\tNAME\tVorname\tKlub\tKlasse\tTelefon\n"
        "1\tÖller\tAnna\tSV Au\tDamen/Senioren\t1\n2\tWeiß\tJürgen\t-\tn/a",
        "Spieler\n\nSpieler/in;Verein;Kategorie;Kategorie\n"
        "Anna Öller;SV Au;Damen;Senioren\nJürgen Weiß\nSumme;2",
        "Name;Vorname;Verein;Kategorie\nAnna Öller;Anna;SV Au;Damen|Senioren\n"
        "Jürgen Weiß;Jürgen;#NV;\nJürgen Weiß;;;",
        ods(ROWS),
        xlsx(Hinweise=[["Bitte bis Mai melden"]], Spieler=[["Meldeliste"], [], *ROWS]),
    ],
    ids=range(7),
)
def test_player_list_as_people_save_it(content):
    assert only_part(content).people == PEOPLE


def test_player_list_bare_names_with_commas():
    assert only_part("Name\nÖller, Anna\nWeiß, Jürgen").people == [
        Person("Öller, Anna"),
        Person("Weiß, Jürgen"),
    ]


@pytest.mark.parametrize("text", ["Anna Öller\nJürgen Weiß", "Meldeliste 2026\n\nAnna Öller\nJürgen Weiß"])
def test_player_list_without_a_heading_says_so(text):
    part = only_part(text)

    assert [person.name for person in part.people] == ["Anna Öller", "Jürgen Weiß"]
    assert part.list_notes[0] == "There is no heading “Name”, so every row was taken for a name."


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Name;Verein\nAnna;Au\nanna;Ried", "Row 3, anna: This name is in row 2 too"),
        ("Name;Verein;Kategorie\n;Au;Damen", "Row 2: A name is missing"),
        ("Name;Verein\n#BEZUG!;Au", "Row 2: A name is missing"),
        ("Name,Verein\nÖller, Anna,Au", "Row 2: “Au” stands in a column without a heading"),
        ("Name;Verein\nAn\x00na;Au", "Row 2, An\ufffdna: This name is too long or has invisible"),
        ("Name;Verein;Klub\nAnna;Au;Ried", "Row 1: The columns Verein, Klub mean the same"),
        ("Name;Verein\n", "The list has headings, but no players"),
        ("Wer;Woher\nAnna;Au", "No column was taken for the names"),
        ("Name;Punkte\nAnna;781", "The list does not say how many games"),
        ("Name;Spiele;Punkte;Gesamt\nAnna;30;781;780", "Row 2, Anna: The total says “780”, but the points"),
        ("Name;Spiele;Punkte\nAnna;30;781,3", "Row 2, Anna: “781,3” is no number of points"),
        ("Name;Spiele;Punkte\nAnna;;781", "Row 2, Anna: “” is no number of games"),
        ("Name,Punkte,Spiele\nAnna,123,5,5", "Row 2: “5” stands in a column without a heading"),
        (
            "Name;Spiele;Punkte;Datum\nAnna;30;781;01/02/2025",
            "Row 2: In “01/02/2025” it is not clear which is the day",
        ),
        ("Name;Spiele;Punkte;Datum\nAnna;30;781;30.02.2025", "Row 2: “30.02.2025” is no date"),
        (TOTALS + "Anna;30;700", "Row 4, Anna: This name is in row 2 too"),
    ],
)
def test_lists_refuse_with_row_and_cause(text, start):
    [problem] = problems_of(only_part, text)

    assert problem.removeprefix("1.csv: ").startswith(start)


@pytest.mark.parametrize(
    "content",
    [
        TOTALS,
        "Rang,Player,Games,Total\n1,Anna,90,2348,5\n2,Bert,30,781\n",
        "Endstand 2024;;\n\nPkt.;Name;Anzahl Spiele\n"
        "2.348½;Anna;90,0\n781;Bert;30\n;Cilli;\n3.129,5;Summe;120",
        xlsx(A=[["Name", "Spiele", "Punkte"], ["Anna", 90, 2348.5], ["Bert", 30, 781]]),
    ],
    ids=range(4),
)
def test_totals_as_people_save_them(content):
    assert lines(content) == [("Anna", 90, 4697), ("Bert", 30, 1562)]


def test_totals_become_a_part_for_each_date_and_round_in_order_of_play():
    text = "Datum;Runde;Name;Spiele;Punkte\n"
    text += "8.3.25;1;Anna;30;700\n2025-03-01;10;Anna;30;701\n1.3.2025;2;Anna;30;702"

    assert [part.sitting for part in parts_of(None, text)] == [
        Sitting(datetime.date(2025, 3, 1), "2", ""),
        Sitting(datetime.date(2025, 3, 1), "10", ""),
        Sitting(datetime.date(2025, 3, 8), "1", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "15.3.25",
        "15. 03. 2025",
        "2025-03-15 00:00:00",
        "15. März 2025",
        "15-Mrz-25",
        "Mar 15, 2025",
        "3/15/2025",
        "15/03/2025",
    ],
)
def test_totals_date_in_any_spelling_with_one_meaning(text):
    assert only_part(f"Name;Spiele;Punkte;Datum\nAnna;30;781;{text}").sitting.date == datetime.date(
        2025, 3, 15
    )


def test_read_files_too_many_players():
    [problem] = problems_of(only_part, "Name\n" + "\n".join(f"P{number}" for number in range(10_000)))

    assert problem.startswith("One import takes at most 9999 players")


def test_read_files_tells_the_kind_by_the_content():
    named_name = sheet_text("28*,20,19,27,30", header="Spiel,Name,Punkte,Verein,Dora,Emil\n")

    assert [type(part) for part in parts_of(None, named_name, TOTALS, ods(ROWS))] == [
        SheetPart,
        TotalsPart,
        ListPart,
    ]


def test_read_files_workbook_takes_its_sheets_and_not_their_overview():
    sheet = [line.split(",") for line in sheet_text("28*,20,19,27,30").splitlines()]
    overview = [line.split(";") for line in TOTALS.splitlines()]

    parts = parts_of(None, xlsx(Stand=overview, Eins=sheet, Zwei=sheet, Leer=[sheet[0], [1], [2]]))

    assert [(part.label, part.notes) for part in parts] == [
        ("1.csv, Eins", ["These worksheets were passed over: Stand, Leer."]),
        ("1.csv, Zwei", []),
    ]

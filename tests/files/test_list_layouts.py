"""Lists in the layouts that clubs keep."""

import datetime
from random import Random

import pytest

from league.files.list_choices import Choices
from league.files.list_columns import Column
from league.files.people import in_usual_order
from league.files.reading import Reading
from league.rules.options import PRESETS
from tests.files.helpers import ods, problems_of, xlsx
from tests.transfer.imports import parts_of

ANNA_AND_BERT = [("Anna Au", 30, 801), ("Bert Berg", 30, 764.5)], [("Anna Au", 30, 779)]
NAMES = ["Name", "Spiele", "Punkte"]


def results(content, **choices):
    return [
        [(in_usual_order(line.person.full_name), line.games, line.halves / 2) for line in part.lines]
        for part in parts_of(None, content, **choices)
    ]


def people(content, **choices):
    return [
        (one.full_name, one.club, *one.categories) for one in parts_of(None, content, **choices)[0].people
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name;1. Runde;2. Runde;Gesamt\nAnna Au;801;779;1580\nBert Berg;764,5;-;764,5",
        "Rang;Teilnehmer;Passe I;Passe II;Punkte\n1;Anna Au;801;779;1580\n2;Bert Berg;764,5;;764,5",
        "Zu- und Vorname;7.3.2025;14.3.2025\nAu Anna;801;779\nBerg Bert;764,5;0",
        ";;1;2;3;Summe\n1.;Anna Au;801;779;;1580\n2.;Bert Berg;764,5;;;764,5",
        "Name;Jänner;Feber;Summe\nAnna Au;801;779;1580\nBert Berg;764,5;;764,5",
        "Runde;Name;Pkt.\n1;Anna Au;801\n2;Anna Au;779\n1;Bert Berg;764,5",
        "Name;Tisch;Punkte;Tisch;Punkte\nAnna Au;3;801;1;779\nBert Berg;3;764,5;;",
        "Name;Tisch R1;Punkte R1;Tisch R2;Punkte R2\nAnna Au;3;801;1;779\nBert Berg;3;764,5;;",
        "Name;Runde 1;;Runde 2;;Gesamt\n;Tisch;Punkte;Tisch;Punkte;\nAnna Au;3;801;1;779;1580\n"
        "Bert Berg;3;764,5;;;764,5",
        ";1. Runde;;2. Runde;\nName;Tisch;Punkte;Tisch;Punkte\nAnna Au;3;801;1;779\nBert Berg;3;764,5;;",
        "Name;;R1;R2\nAu;Anna;801;779\nBerg;Bert;764,5;",
    ],
    ids=range(11),
)
def test_two_rounds_in_any_layout(text):
    assert tuple(results(text, games=30)) == ANNA_AND_BERT


def test_one_column_of_games_is_spread_over_the_rounds_that_were_played():
    assert tuple(results("Name;R1;R2;Spiele\nAnna Au;801;779;60\nBert Berg;764,5;;30")) == ANNA_AND_BERT


def test_dates_across_are_match_days():
    parts = parts_of(None, "Name;14.3.2025;7. März 2025\nAnna;801;779", games=30)

    assert [part.sitting[:2] for part in parts] == [(datetime.date(2025, 3, day), "") for day in (7, 14)]


@pytest.mark.parametrize("name", ["Name", ""])
def test_place_points_are_not_taken_for_hands(name):
    text = f"{name};Spiel 1;Spiel 2;Spiel 3;Summe\nAnna Au;16;8;0;24\nBert Berg;8;16;16;40"

    reading = Reading(PRESETS["hosn-obe"], choose=lambda *_: Choices(games=1)).read(
        [("a.csv", text.encode())]
    )

    assert [[line.halves for line in part.lines] for part in reading.checked_parts()] == [
        [32, 16],
        [16, 32],
        [0, 32],
    ]


@pytest.mark.parametrize(
    "label", ["Damen", "Stand: 14.11.2025", "Durchschnitt", "Mittelwert;30;790", "Ø;30;790", "* kam zu spät"]
)
def test_row_that_is_no_player_is_passed_over_with_a_word(label):
    [part] = parts_of(None, f"Name;Spiele;Punkte\nMax Stand;30;801\n{label}\nAnna Schnitt;30;779")

    assert [one.name for one in part.people] == ["Max Stand", "Anna Schnitt"]
    assert [note[:6] for note in part.list_notes] == ["Row 3:"]


def test_section_gives_its_category_and_a_player_in_two_counts_once():
    text = "Name;Spiele;Punkte\nAnna;30;801\nBert;30;790\n\nDamen\nAnna;30;801\n\nCarl;30;700"

    assert people(text) == [("Anna", "", "Damen"), ("Bert", ""), ("Carl", "")]


def test_marks_are_categories_only_under_a_categorys_heading_or_by_choice():
    text = "Name;Damen;Ü60;Bezahlt\nAnna;x;X;x\nBert;;nein;x"

    assert people(text) == [("Anna", "", "Damen", "Ü60"), ("Bert", "")]
    assert people(text, columns={"D": Column.CATEGORY})[1] == ("Bert", "", "Bezahlt")
    assert parts_of(None, text)[0].list_notes == ["These columns are not used: Bezahlt."]


def test_web_forms_questions():
    text = "Wie heißt du?,Bist du in einem Verein?,In welchem Verein?,Name der Begleitung\n"
    text += "Anna Au,Ja,SV Au,Bert Berg"

    assert people(text) == [("Anna Au", "SV Au")]


def test_place_beside_a_date_may_be_the_venue_and_splits_nobody():
    text = "Datum;Ort;Name;Spiele;Punkte\n7.3.25;Post;Anna;30;801\n14.3.25;Hirsch;Anna;30;779"

    assert results(text) == [[("Anna", 30, 801)], [("Anna", 30, 779)]]


def test_choices_overrule_the_proposal():
    text = "Wer;Woher;Augen\nBerg Bert;Au;801\nSumme Sepp;Au;790\nTest Tina;Au;700"
    columns = {"Wer": Column.NAME, "c": Column.POINTS}

    read = results(text, columns=columns, rows={3: True, 4: False}, games=30, last_name_first=True)

    assert read == [[("Bert Berg", 30, 801), ("Sepp Summe", 30, 790)]]
    assert problems_of(results, text, columns={"Name": Column.NAME})[0].endswith("are: Wer, Woher, Augen.")


def worksheet(*lines):
    return [NAMES, *([name, 30 * (1 + (points > 1000)), points] for name, points in lines)]


ONE, TWO = worksheet(("Anna", 801), ("Bert", 700)), worksheet(("Anna", 779), ("Bert", 710))
BOTH = worksheet(("Anna", 1580), ("Bert", 1410))


@pytest.mark.parametrize(
    ("pages", "taken"),
    [
        ({"Mai": ONE, "Juni": TWO}, ["Mai", "Juni"]),
        ({"Runde 1": ONE, "Runde 2": ONE}, ["Runde 1", "Runde 2"]),
        ({"Mai": ONE, "Juni": TWO, "Stand": BOTH}, ["Stand"]),
        ({"Gesamt": worksheet(("Anna", 1575)), "Mai": ONE, "Juni": TWO}, ["Gesamt"]),
        ({"Beste": ONE[:2], "Alle": ONE, "Kopie": ONE}, ["Alle"]),
        ({"Wertung": ONE, "Damen": worksheet(("Anna", 790))}, ["Wertung"]),
        ({"Damen": ONE[:2], "Herren": [NAMES, ONE[2]]}, ["Damen", "Herren"]),
    ],
)
def test_worksheets_that_repeat_others_are_not_added_to_them(pages, taken):
    assert [part.label.removeprefix("1.csv, ") for part in parts_of(None, xlsx(**pages))] == taken


def test_worksheet_of_a_category_gives_only_that():
    assert people(xlsx(Gesamt=ONE, Damen=ONE[:2])) == [("Anna", "", "Damen"), ("Bert", "")]


def test_hidden_rows_are_read_and_pointed_out():
    cell = '<table:table-cell office:value-type="string"><text:p>Bert</text:p></table:table-cell>'
    hidden = f'<table:table-row table:visibility="filter">{cell}</table:table-row>'

    for content in (
        xlsx(A=[["Name"], ["Anna"], ["Bert"]], hidden_rows=[3]),
        ods([["Name"], ["Anna"]], tail=hidden),
    ):
        [part] = parts_of(None, content)
        assert (len(part.people), part.list_notes[0][:25]) == (2, "Row 3: This row is hidden")


def test_club_merged_downwards_in_ods_holds_for_each_of_its_rows():
    def cell(text, extra=""):
        return (
            f'<table:table-cell office:value-type="string"{extra}><text:p>{text}</text:p></table:table-cell>'
        )

    rows = [
        cell("Anna") + cell("Au", ' table:number-rows-spanned="2"'),
        cell("Bert") + "<table:covered-table-cell/>",
        cell("Cilli"),
    ]
    tail = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)

    [part] = parts_of(None, ods([["Name", "Verein"]], tail=tail))

    assert [person.club for person in part.people] == ["Au", "Au", ""]


def test_names_of_a_file_in_an_old_encoding_are_held_up_for_a_look():
    text = "Name;Verein\nJürgen Müller;Au\nAnna Au;Au\nSepp Bär;Au"

    assert "JŸrgen MŸller, Sepp BŠr. If their umlauts" in parts_of(None, text.encode("mac_roman"))[0].notes[0]
    assert parts_of(None, text)[0].notes == []


FIRST = ["Anna", "Sepp", "Jürgen", "Maria", "Vroni", "Karl", "Max", "Eva Maria"]
LAST = ["Probst", "Öhler", "Weiß", "Zach", "Huber-Mair", "Stand", "Herz", "van Berg"]


def random_list(dice):
    """A known result in some layout: its file, and each player's club, category and rounds."""
    rounds, count = dice.randint(1, 4), dice.randint(3, 8)
    truth = {}
    for first, last in zip(dice.sample(FIRST, count), dice.sample(LAST, count), strict=True):
        played = [
            dice.randint(1300, 1700) / 2 if n == 0 or dice.random() < 0.8 else None for n in range(rounds)
        ]
        truth[first, last] = (dice.choice(["KV Oberdorf", "SV Au", ""]), dice.random() < 0.5, played)
    name_headings, name_cells = dice.choice(
        [
            (
                [dice.choice(["Name", "Spieler/in", "Teilnehmer", ""])],
                lambda first, last: [f"{first} {last}"],
            ),
            (["Name"], lambda first, last: [f"{last}, {first}"]),
            (["Zu- und Vorname"], lambda first, last: [f"{last} {first}"]),
            ([dice.choice(["Fam.-Name", "Name"]), "Vorname"], lambda first, last: [last, first]),
            (["Vorname", "Nachname"], lambda first, last: [first, last]),
        ]
    )
    missed, is_long, has_tables = dice.choice(["", "-"]), dice.random() < 0.25, dice.random() < 0.3
    title = dice.choice(["{}. Runde", "Passe {}", "R{}", "Durchgang {}", "1{}.03.2025"])
    columns = [(heading, lambda who, at=at: name_cells(*who)[at]) for at, heading in enumerate(name_headings)]
    extras = [("Verein", lambda who: truth[who][0]), ("Damen", lambda who: "x" * truth[who][1])]
    extras += [("Telefon", lambda who: "0664 1234")] * dice.randint(0, 1)
    dice.shuffle(extras)
    columns = (
        [("Platz", lambda who: f"{list(truth).index(who) + 1}.")] * dice.randint(0, 1) + columns + extras
    )
    if is_long:
        rows = [[heading for heading, _ in columns] + ["Runde", "Punkte"]]
        for who, (*_, played) in truth.items():
            rows += [
                [*(cell(who) for _, cell in columns), n, points]
                for n, points in enumerate(played, 1)
                if points
            ]
    else:
        for n in range(rounds):
            columns += [(f"Tisch {n + 1}", lambda who: dice.randint(1, 3))] * has_tables
            columns.append((title.format(n + 1), lambda who, n=n: truth[who][2][n] or missed))
        columns += [("Gesamt", lambda who: sum(filter(None, truth[who][2])))] * dice.randint(0, 1)
        rows = [[heading for heading, _ in columns], *([cell(who) for _, cell in columns] for who in truth)]
    rows = (
        dice.choice([[], [["Preis-Hosn-obe 2025"], []]])
        + rows
        + dice.choice([[], [[], ["Stand: 14.11.2025"]]])
    )
    separator = dice.choice(";\t")
    text = "\r\n".join(separator.join(str(one).replace(".5", ",5") for one in row) for row in rows)
    return (
        xlsx(Liste=rows) if dice.random() < 0.1 else text.encode(dice.choice(["utf-8-sig", "utf-16"]))
    ), truth


@pytest.mark.parametrize("seed", range(0, 300, 30))
def test_known_result_is_read_back_from_random_layouts(seed):
    for dice in map(Random, range(seed, seed + 30)):
        content, truth = random_list(dice)
        read = {}
        for part in parts_of(None, content, games=30):
            for line in part.lines:
                about = (line.person.club, line.person.categories == ("Damen",), [])
                read.setdefault(in_usual_order(line.person.name), about)[2].append(line.halves / 2)

        assert read == {
            f"{first} {last}": (club, is_woman, list(filter(None, played)))
            for (first, last), (club, is_woman, played) in truth.items()
        }, content

import pytest

from league.models import Club, Player
from league.queries.players.name_matches import Newcomer
from league.queries.players.pasted_names import match_list, split_list
from league.queries.players.roster import Roster

AU = Club(pk=1, name="SV Au")
ANNA, MUELLER, SENIOR, JUNIOR = KNOWN = [
    Player(pk=1, name="Anna Berger"),
    Player(pk=2, name="Jörg Müller"),
    Player(pk=3, name="Hans Huber"),
    Player(pk=4, name="Hans Huber", addition="jun.", club=AU),
]
ROSTER = Roster(KNOWN)


def split(text):
    return split_list(text, ROSTER, [AU.name])


@pytest.mark.parametrize(
    "text",
    [
        "Anna Berger\nResi Neu",
        "  Anna   Berger \r\n\r\nResi\u00a0Neu\r\n",
        "1. Anna Berger\n2) Resi Neu",
        "- Anna Berger\n• Resi Neu,",
        "Am Freitag kommen:\nAnna Berger\nResi Neu",
        "Name\nAnna Berger\nResi Neu",
        "Nr.\tVorname\tNachname\n1\tAnna\tBerger\n2\tResi\tNeu",
        "Berger, Anna\nNeu, Resi",
        "Anna;Berger\nResi;Neu",
        "Anna Berger, Resi Neu",
        "\ufeffAnna Berger\n\u200e2. \u2060Resi Neu",
        '"Anna Berger"\n"Resi Neu"',
        "Nachname;Vorname;Telefon\nBerger;Anna;0664 123\nNeu;Resi;",
        "✅ Anna Berger\nResi Neu 👍🏻",
        "Name, Vorname\nBerger, Anna\nNeu, Resi",
        "Anna Berger\t0664 1234567\nResi Neu\tresi@example.org",
    ],
)
def test_list_as_people_paste_it_gives_the_same_names(text):
    assert split(text) == [Newcomer("Anna Berger"), Newcomer("Resi Neu")]


@pytest.mark.parametrize(
    ("line", "newcomer"),
    [
        ("Resi Neu\tKC Ried", Newcomer("Resi Neu", "", "KC Ried")),
        ("Resi\tNeu\tKC Ried", Newcomer("Resi Neu", "", "KC Ried")),
        ("Anna Maria\tNeu\tSV Au", Newcomer("Anna Maria Neu", "", "SV Au")),
        ("Neu, Resi, KC Ried", Newcomer("Resi Neu", "", "KC Ried")),
        ("Van Berg, Anna", Newcomer("Anna Van Berg")),
        ("Dr. Wolf, Karl", Newcomer("Dr. Karl Wolf")),
        ("Anna Leitner, SV Zwettl", Newcomer("Anna Leitner", "", "SV Zwettl")),
        ("Anna Maria\tLeitner\tSV Zwettl", Newcomer("Anna Maria Leitner", "", "SV Zwettl")),
        ("Leitner, Anna Maria; Zwettl", Newcomer("Anna Maria Leitner", "", "Zwettl")),
        ("SV Zwettl\tAnna\tLeitner", Newcomer("Anna Leitner", "", "SV Zwettl")),
        ("Anna\tGrunder", Newcomer("Anna Grunder")),
        ("Karl Wolf, jun.", Newcomer("Karl Wolf", "jun.")),
        ("Wolf jun., Karl", Newcomer("Karl Wolf", "jun.")),
        ("Karl Wolf (Au, Ried)", Newcomer("Karl Wolf", "Au, Ried")),
        ("Sepp; sv au", Newcomer("Sepp", "", "sv au")),
        ("Resi Neu (sen.), SV Au", Newcomer("Resi Neu", "sen.", "SV Au")),
        ("Anna Berger, SV Au", Newcomer("Anna Berger", "", "SV Au")),
    ],
)
def test_line_may_have_a_club_and_an_addition(line, newcomer):
    assert split(f"{line}\nJörg Müller")[0] == newcomer
    assert split(line) == [newcomer]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Resi\tNeu\nAnna Maria\tLeitner", Newcomer("Anna Maria Leitner")),
        ("Resi Neu\tSV Au\nAnna Leitner\tZwettl", Newcomer("Anna Leitner", "", "Zwettl")),
        ("Neu, Resi\nHuber Leitner, Anna", Newcomer("Anna Huber Leitner")),
        ("Verein\tName\nZwettl\tAnna Leitner", Newcomer("Anna Leitner", "", "Zwettl")),
    ],
)
def test_other_lines_tell_what_a_column_holds(text, last):
    assert split(text)[-1] == last


@pytest.mark.parametrize("text", ["Eva Baur\nEva Bauer", "Resi Neu; SV Au\nResi Neu; KC Ried"])
def test_two_people_are_not_one_line_twice(text):
    assert [one.repeats for one in match_list(split(text), ROSTER)] == [False, False]


def test_single_line_of_new_names_is_a_list():
    assert [one.name for one in split("Resi Neu, Sepp Alt, Vroni Jung")] == [
        "Resi Neu",
        "Sepp Alt",
        "Vroni Jung",
    ]


@pytest.mark.parametrize(
    ("line", "sure", "candidates"),
    [
        ("anna berger", ANNA, [ANNA]),
        ("Berger Anna", ANNA, [ANNA]),
        ("Joerg Mueller", MUELLER, [MUELLER]),
        ("Anna Bergner", None, [ANNA]),
        ("Berger", None, [ANNA]),
        ("Hans Huber", None, [SENIOR, JUNIOR]),
        ("Hans Huber (jun.)", JUNIOR, [JUNIOR]),
        ("Hans Huber; SV Au", JUNIOR, [SENIOR, JUNIOR]),
        ("Hans Huber jun.", JUNIOR, [JUNIOR]),
        ("Hans Huber (jun.); SV Zwettl", None, [JUNIOR]),
        ("Anna Berger; SV Zwettl", ANNA, [ANNA]),
        ("Resi Neu", None, []),
    ],
)
def test_line_is_sure_only_if_it_can_mean_nobody_else(line, sure, candidates):
    (match,) = match_list(split(line), ROSTER)

    assert (match.sure, match.candidates) == (sure, candidates)


def test_name_twice_on_the_list_is_marked_unless_two_bear_it():
    text = "Anna Berger\nBerger Anna\nResi Neu\nneu resi\nHans Huber\nHans Huber"

    assert [one.repeats for one in match_list(split(text), ROSTER)] == [
        False,
        True,
        False,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    "title",
    ["Teilnehmerliste 2031", "3. Spieltag, 7. März", "Bezirksliga Nord\nAnmeldungen", "Herbst in Au\n"],
)
def test_title_above_a_table_without_headings_is_no_name(title):
    assert split(f"{title}\nResi Neu\tSV Au\nSepp Alt\tSV Au") == split("Resi Neu\tSV Au\nSepp Alt\tSV Au")


@pytest.mark.parametrize("first", ["Vroni Jung", "Anna Berger\n", "Eva Listl"])
def test_first_line_without_a_club_is_still_a_name(first):
    assert split(f"{first}\nResi Neu\tSV Au\nSepp Alt\tSV Au")[0] == Newcomer(first.strip())


@pytest.mark.parametrize(
    "text",
    [
        "Jörg, Leitner, SV Au\nOttilie, Neu, SV Au",
        "Franz, Leitner, SV Au\nOttilie, Neu, SV Au",
        "Leitner, Jörg, SV Au\nNeu, Ottilie, SV Au",
        "Vorname, Nachname, Verein\nOttilie, Neu, SV Au",
        "Nachname, Vorname, Verein\nNeu, Ottilie, SV Au",
        "Franz, Maria, SV Au\nNeu, Ottilie, SV Au",
    ],
)
def test_first_names_tell_which_way_round_a_list_with_commas_is(text):
    assert split(text)[-1] == Newcomer("Ottilie Neu", "", "SV Au")

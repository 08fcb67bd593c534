import pytest

from league.models import Club, Player
from league.queries.players.name_matches import NameFinder, Newcomer
from league.queries.players.pasted_names import match_list, split_list

AU = Club(pk=1, name="SV Au")
ANNA, MUELLER, SENIOR, JUNIOR = KNOWN = [
    Player(pk=1, name="Anna Berger"),
    Player(pk=2, name="Jörg Müller"),
    Player(pk=3, name="Hans Huber"),
    Player(pk=4, name="Hans Huber", addition="jun.", club=AU),
]
FINDER = NameFinder(KNOWN)


def split(text):
    return split_list(text, FINDER, [AU.name])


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
        ("Sepp; sv au", Newcomer("Sepp", "", "sv au")),
        ("Resi Neu (sen.), SV Au", Newcomer("Resi Neu", "sen.", "SV Au")),
        ("Anna Berger, SV Au", Newcomer("Anna Berger", "", "SV Au")),
    ],
)
def test_line_may_have_a_club_and_an_addition(line, newcomer):
    assert split(f"{line}\nJörg Müller")[0] == newcomer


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
        ("Resi Neu", None, []),
    ],
)
def test_line_is_sure_only_if_it_can_mean_nobody_else(line, sure, candidates):
    (match,) = match_list(split(line), FINDER)

    assert (match.sure, match.candidates) == (sure, candidates)


def test_name_twice_on_the_list_is_marked_unless_two_bear_it():
    text = "Anna Berger\nBerger Anna\nResi Neu\nneu resi\nHans Huber\nHans Huber"

    assert [one.repeats for one in match_list(split(text), FINDER)] == [
        False,
        True,
        False,
        True,
        False,
        False,
    ]

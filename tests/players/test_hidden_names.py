import pytest

from league.queries.players.hidden_names import public_texts
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Franz Müller hat vergeben", "Franz M. hat vergeben"),
        ("laut MUELLER, franz.", "laut Franz M.."),
        ("Franz Müllers Blatt", "Franz M. Blatt"),
        ("Müllers Blatt, sagt muller", "… Blatt, sagt …"),
        ("Franz sagt es auch", "Franz sagt es auch"),
        ("Resi Müller saß daneben", "Resi Müller saß daneben"),
        ("Müllerin und Obermüller", "Müllerin und Obermüller"),
        ("Anna von der Au-Berger (Oberdorf) fehlt", "Die Lange fehlt"),
        ("Frau Berger von der Kassa", "Frau … von der Kassa"),
        ("Fritz Mühler war gemeint", "Franz M. war gemeint"),
        ("", ""),
    ],
)
def test_public_texts_hide_a_name_however_it_is_written(typed, shown):
    franz = PlayerFactory(name="Franz Müller", short_name="Franz M.")
    PlayerFactory(name="Fritz Mühler", merged_into=franz)
    PlayerFactory(name="Anna von der Au-Berger", addition="Oberdorf", short_name="Die Lange")
    PlayerFactory(name="Resi Müller")

    assert public_texts()(typed) == shown


def test_public_texts_do_not_guess_between_namesakes():
    PlayerFactory(name="Franz Huber", addition="sen.", short_name="Der Alte")
    PlayerFactory(name="Franz Huber", addition="jun")

    assert public_texts()("Franz Huber und Franz Huber (jun)") == "… und Franz Huber (jun)"


def test_public_texts_hide_a_guest():
    PlayerFactory(name="Wastl", short_name="W.", is_guest=True)

    assert public_texts()("Wastl hat geklopft") == "W. hat geklopft"


def test_public_texts_without_hidden_names_ask_once(django_assert_num_queries):
    PlayerFactory(name="Franz Huber")

    with django_assert_num_queries(1):
        assert public_texts()("Franz Huber") == "Franz Huber"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Herz König statt Laub-König", "Herz König statt Laub-König"),
        ("König hatte den Herz König", "… hatte den Herz König"),
        ("Trumpf war Herz, König irrte", "Trumpf war Herz, … irrte"),
        ("laut H König", "laut H …"),
        ("Herz König Karl", "Herz Karl K."),
    ],
)
def test_public_texts_leave_a_card_alone(typed, shown):
    PlayerFactory(name="Karl König", short_name="Karl K.")

    assert public_texts()(typed) == shown

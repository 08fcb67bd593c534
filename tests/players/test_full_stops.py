import pytest
from django.urls import reverse
from django.utils import translation

from league.actions.players.adding import add_player
from league.actions.writing import COMMAND
from league.basics.names import one_full_stop
from league.basics.refusals import Refused
from tests.corrections.steps import text_of
from tests.factories import PlayerFactory, organiser_of


@pytest.mark.parametrize(
    ("sentence", "mended"),
    [
        ("Wer zahlt: Hans H.. Sieg: Karl jun..", "Wer zahlt: Hans H. Sieg: Karl jun."),
        ("Wer zahlt: Hans (jun.).", "Wer zahlt: Hans (jun.)."),
        ("Na ja... siehe a../b", "Na ja... siehe a../b"),
    ],
)
def test_full_stop_of_a_name_ends_the_sentence(sentence, mended):
    assert one_full_stop(sentence) == mended


@pytest.mark.django_db
def test_refusal_that_ends_in_a_name_has_one_full_stop():
    PlayerFactory(name="Hans H.")

    with translation.override("en"), pytest.raises(Refused, match=r"called Hans H\. An addition"):
        add_player(name="Hans H.", by=COMMAND)


@pytest.mark.django_db
def test_warning_that_ends_in_a_name_has_one_full_stop(client):
    PlayerFactory(name="Hans H.")
    client.force_login(organiser_of())

    assert "schon: Hans H. " in text_of(client.post(reverse("new_player"), {"name": "Hans Huber"}))

import pytest

from league.models import Stint
from tests.evenings.evening import Evening, Step, steps_for
from tests.evenings.shrinking import shortest
from tests.evenings.steps import STEPS
from tests.evenings.steps.registry import Happening
from tests.phones.phone import phones_process

# Points, tokens, tournaments and a friendly game, told the truth and left as preselected.
SEEDS = (7, 13, 9, 10, 20, 19, 3)


@pytest.fixture(scope="module")
def node():
    with phones_process() as process:
        yield process


@pytest.mark.parametrize("seed", SEEDS)
def test_evening_ends_with_every_point_at_the_right_person(seed, node, transactional_db):
    evening = Evening(seed, node).play(steps_for(seed))

    assert not evening.fault, f'{evening.fault}\nFor its steps: make evenings ARGS="--seed {seed} --count 1"'
    assert evening.tally["Endings", "exact"] == 1


def test_points_at_the_wrong_person_are_noticed(node, transactional_db, monkeypatch):
    def seat_two_others(evening, table, dice):
        for stint in Stint.objects.filter(sheet=table.sheet, seat__lt=2):
            Stint.objects.filter(pk=stint.pk).update(player=evening.site.player_id(absent.pop()))
        return "two others are put on the sheet"

    evening = Evening(SEEDS[0], node)
    absent = [person.name for person in evening.people if person.listed_as][-2:]
    monkeypatch.setitem(STEPS, "mischief", Happening(seat_two_others, 0, ("points",), False))

    assert "has (games, points) None, but played" in evening.play([Step("mischief", 0)]).fault


def test_shrinking_keeps_just_the_steps_that_go_wrong_together():
    assert shortest(list(range(24)), lambda steps: {3, 11, 12} <= set(steps)) == [3, 11, 12]

import pytest

from tests.evenings import draw, evening, sheets_of

pytestmark = pytest.mark.django_db


def test_draw_opens_a_sheet_at_each_table():
    day, players = evening(11, deals_per_round=20)

    round_ = draw(day)

    assert [(s.table.number, s.stints.count(), s.rules.deals) for s in sheets_of(round_)] == [
        (1, 6, 20),
        (2, 5, 20),
    ]
    assert sorted(round_.placements.values_list("player", flat=True)) == [player.pk for player in players]

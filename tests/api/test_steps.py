"""Several steps in one request: all or nothing, once, and only on the history that was seen."""

import pytest

from league.actions.match_days.closing import lock_sheet
from league.actions.writing import COMMAND
from league.models import Change
from tests.factories import SeasonFactory, entry, play, season_sheet
from tests.phones.phone import spans, stored

pytestmark = pytest.mark.django_db
ONE, TWO, THREE = "28*, 20, 20, 20, 9", "8, 24*, 30, 11, -", "27, 10, 15*, 24, -"


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(), ONE, ONE, THREE)


def ids(sheet):
    return list(sheet.deals.exclude(number=None).order_by("number").values_list("client_id", flat=True))


def sending(client, sheet):
    """Sends steps that were made on the sheet as it is now."""
    seen = {"after": ids(sheet)[-1], "epoch": sheet.epoch}

    def send(*steps):
        steps = [{"id": f"step-no-{number}", **step} for number, step in enumerate(steps)]
        return client.post(f"/api/sheets/{sheet.key}/steps", {**seen, "steps": steps}, "application/json")

    return send


def hands(row):
    return {"entry": entry(row)._asdict()}


def test_steps_are_taken_once_and_logged_as_the_tables_corrections(client, sheet):
    send, (first, second, third) = sending(client, sheet), ids(sheet)
    steps = [
        {"kind": "strike", "deal": second},
        {"kind": "insert", "before": third, **hands(TWO)},
        {"kind": "correction", "deal": first, **hands("28*, 20, 20, 20, 10")},
        {"kind": "event", "event": "leave", "seat": 4, "played": 1},
        {"kind": "deal", **hands("9, 9, 9*, 10, ")},
    ]

    assert [send(*steps).status_code for _ in range(2)] == [201, 200]

    assert stored(sheet) == list(map(entry, ["28*, 20, 20, 20, 10", TWO, THREE, "9, 9, 9*, 10, "]))
    assert (ids(sheet), spans(sheet)[4]) == ([first, "step-no-1", third, "step-no-4"], (1, 1))
    logged = sheet.changes.filter(via=Change.Via.TABLE).order_by("pk").values_list("action", flat=True)
    assert list(logged) == ["void_deal", "insert_deal", "correct_deal", "table_leave", "record_deal"]


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ({"kind": "deal", **hands("28*, 20")}, "missing_hand"),
        ({"kind": "strike", "deal": "not-on-the-sheet"}, "refused"),
        ({"kind": "insert", "before": "not-on-the-sheet", **hands(ONE)}, "refused"),
        ({"kind": "insert", "stayed": [50], **hands("28*, 20")}, "missing_hand"),
        ({"kind": "event", "event": "leave", "seat": 0, "played": 1}, "refused"),
        ({"kind": "event", "event": "leave", "seat": 4, "played": 99}, "refused"),
        ({"kind": "event", "event": "leave", "played": 3}, "refused"),
    ],
)
def test_refused_step_is_named_and_takes_the_others_with_it(client, sheet, step, code):
    before = stored(sheet), sheet.changes.count()

    answer = sending(client, sheet)({"kind": "strike", "deal": ids(sheet)[1]}, step)

    [first, *_] = answer.json()["errors"]
    assert (answer.status_code, first["code"], first["step"]) == (422, code, "step-no-1")
    assert (stored(sheet), sheet.changes.count()) == before


@pytest.mark.parametrize(
    "steps",
    [[], [{"kind": "strike"}], [{"kind": "deal"}], [{"kind": "event", "event": "end", "played": 1}]],
)
def test_incomplete_steps_are_malformed(client, sheet, steps):
    answer = sending(client, sheet)(*steps)

    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (422, "malformed")


@pytest.mark.parametrize(
    ("change", "status"),
    [(lambda sheet: play(sheet, TWO), 409), (lambda sheet: lock_sheet(sheet=sheet, by=COMMAND), 423)],
)
def test_steps_need_an_open_sheet_with_the_history_that_was_seen(client, sheet, change, status):
    send, first = sending(client, sheet), ids(sheet)[0]
    change(sheet)

    assert send({"kind": "strike", "deal": first}).status_code == status
    assert ids(sheet)[0] == first

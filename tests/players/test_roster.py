import pytest
from django.urls import reverse

from league.actions.corrections.merging import merge_players, split_players
from league.actions.writing import COMMAND
from league.forms.corrections.privacy import ShortNameForm
from league.forms.transfer import ImportForm
from league.models import Player, Sheet
from league.queries.corrections.personal_data import guests_named_like
from league.queries.players.roster import Roster
from tests.factories import FIVE, ClubFactory, MatchDayFactory, PlayerFactory, organiser_of, season_sheet
from tests.transfer.imports import preview

pytestmark = pytest.mark.django_db
OLD = "Hansi Ofner"


@pytest.fixture
def merge():
    kept, duplicate = PlayerFactory(name="Johann Offenbach"), PlayerFactory(name=OLD)
    return merge_players(duplicate=duplicate, into=kept, reason="Doppelt", by=COMMAND)


@pytest.fixture
def kept(merge):
    return Player.objects.members().get()


def test_old_spelling_leads_to_the_kept_player_until_the_merge_is_reverted(merge, kept):
    assert (Roster().meaning("ofner hansi").sure, Roster().similar_to("Hansi Offner")) == (kept, [kept])

    split_players(merge=merge, reason="Doch zwei", by=COMMAND)

    assert Roster().meaning(OLD).sure.name == OLD


def test_old_spelling_belongs_to_whoever_bears_it_today(kept):
    bearer = PlayerFactory(name=OLD)

    assert Roster().meaning(OLD) == (bearer, [bearer])


def test_spelling_that_was_merged_into_two_players_is_in_doubt(kept):
    other = PlayerFactory(name="Johannes Ofenböck")
    merge_players(duplicate=PlayerFactory(name=OLD), into=other, reason="Doppelt", by=COMMAND)

    assert (Roster().sure_of(OLD), set(Roster().named(OLD))) == (None, {kept, other})


def test_old_spelling_is_known_in_every_field(client, kept):
    day = MatchDayFactory()
    client.force_login(organiser_of(day.season))
    rows = {f"player{row}": name for row, name in enumerate([OLD, *FIVE[1:]])}

    assert client.get(reverse("check_in_search", args=[day.pk]), {"q": OLD}).context["meant"] == kept
    page = client.post(reverse("check_in_paste", args=[day.pk]), {"text": OLD})
    assert page.context["known"][0].line.sure == kept
    assert [row[0] for row in client.get(reverse("organise_players"), {"q": OLD}).context["page"]] == [kept]
    client.post("/new/", {"season": day.season.slug, **rows})
    assert Sheet.objects.get().stints.first().player == kept


def test_list_that_made_the_duplicate_changes_nothing_after_the_merge(kept):
    plan = preview(None, f"Name;Verein\nJohann Offenbach;\n{OLD};SV Alt")

    assert [match.player for match in plan.matches.values()] == [kept, kept]
    assert (plan.problems, plan.changes_anything) == ([], False)


@pytest.mark.parametrize(
    ("row", "preselected"),
    [("Hans Gruber;SV Zwettl", False), ("Hans Grubner;", False), ("Gruber Hans;", True)],
)
def test_import_preselects_only_what_it_can_know(row, preselected):
    PlayerFactory(name="Hans Gruber", club=ClubFactory(name="SV Au"))
    plan = preview(None, f"Name;Verein\n{row}", guess=True)

    (question,) = ImportForm(plan=plan).questions()

    assert bool(question.value()) is preselected


def test_replacing_a_player_asks_about_a_similar_name(client):
    sheet, mayr = season_sheet(MatchDayFactory().season), PlayerFactory(name="Stefan Mayr")
    client.force_login(organiser_of(sheet.season))
    url = reverse("replace_player", args=[sheet.public_id])
    seen = client.get(url).context["form"]["seen"].value()
    sent = {"player": sheet.stints.first().player_id, "new_name": "Stephan Meier", "reason": "Irrtum"}
    sent |= {"seen": seen, "step": "save"}

    question = client.post(url, sent).context["form"]["new_name_is"]
    assert (question.value(), Player.objects.filter(name="Stephan Meier").exists()) == (None, False)

    client.post(url, {**sent, "new_name_is": question.field.choices[0][0]})
    assert sheet.stints.first().player == mayr


def test_guests_of_a_similar_name_are_offered_but_not_ticked(kept):
    same, similar, _other = (
        PlayerFactory(name=name, is_guest=True) for name in ("Ofner Hansi", "Hansi Offner", "Resi Ofner")
    )

    guests = guests_named_like(kept)

    assert (guests, ShortNameForm(None, kept, guests)["guests"].initial) == ([same, similar], [same])

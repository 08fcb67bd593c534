"""The organiser's pages for seats: they ask what is unknown, show the effect, and save what they showed."""

import pytest
from django.urls import reverse

from league.actions.match_days.check_in import check_in
from league.actions.match_days.draws import redraw_round
from league.actions.match_days.seating import leave_table, substitute
from league.actions.sheets.events import note_heard
from league.actions.writing import COMMAND
from league.forms.names import answer_for
from league.models import Player, Stint
from league.queries.base.rounds import seating_version
from tests.corrections.steps import filled_in, text_of
from tests.factories import PlayerFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of, tables_of
from tests.sending import send

pytestmark = pytest.mark.django_db

FIVE_HANDS = "30*, 29, 28, 27, 26"


def drawn(heads):
    round_ = draw(evening(heads)[0])
    return round_, sheets_of(round_)


def save(client, shown, **ticked):
    data = {"step": "save", **ticked}
    for name, text in shown.context["typed"]:
        data.setdefault(name, []).append(text)
    return client.post(shown.request["PATH_INFO"], data, follow=True)


def change_seats(client, sheet, do, **typed):
    sheet.refresh_from_db()
    fields = (
        typed if do in ("reinstate", "take_back") else {f"{do}-{name}": text for name, text in typed.items()}
    )
    return client.post(
        reverse("sheet_seating", args=[sheet.public_id]), {"do": do, "epoch": sheet.epoch, **fields}
    )


def spans(sheet):
    return [(stint.player, stint.first_deal, stint.last_deal) for stint in sheet.stints.all()]


def test_substitute_on_paper_is_asked_for_the_deal_shown_first_and_taken_back(admin_client):
    round_, (sheet,) = drawn(5)
    paula, before, erika = seated(sheet)[1], spans(sheet), PlayerFactory(name="Erika")
    typed = {"leaving": paula.pk, "who": "Erika", "goes_home": "on"}

    asked = change_seats(admin_client, sheet, "substitute", **typed)
    shown = change_seats(admin_client, sheet, "substitute", from_deal=13, **typed)
    assert list(asked.context["substitute"].errors) == ["from_deal"]
    assert f"{paula} behält Spiel 1 bis 12. Erika spielt ab Spiel 13." in text_of(shown)
    assert spans(sheet) == before

    saved, again = save(admin_client, shown), save(admin_client, shown)
    assert spans(sheet)[1:3] == [(paula, 1, 12), (erika, 13, None)]
    assert "nicht mehr am Tisch" in text_of(again)

    save(
        admin_client,
        change_seats(admin_client, sheet, "take_back", change=saved.context["changes"][0].change.pk),
    )
    assert spans(sheet) == before
    assert {one.player for one in round_.match_day.attendances.filter(present=True)} == set(seated(sheet))


def test_table_in_touch_is_not_asked_and_the_deal_that_was_shown_is_saved(admin_client):
    _, (sheet,) = drawn(5)
    play(sheet, FIVE_HANDS)
    paula, erika = seated(sheet)[0], PlayerFactory(name="Erika")

    shown = change_seats(admin_client, sheet, "substitute", leaving=paula.pk, who="Erika")
    play(sheet, FIVE_HANDS)
    save(admin_client, shown)

    assert "Erika spielt ab Spiel 2." in text_of(shown)
    assert spans(sheet)[:2] == [(paula, 1, 1), (erika, 2, None)]


def test_replaced_player_who_stays_in_the_hall_is_named_before_the_next_draw(admin_client):
    round_, (sheet,) = drawn(5)
    play(sheet, FIVE_HANDS)
    paula = seated(sheet)[0]

    save(
        admin_client,
        change_seats(admin_client, sheet, "substitute", leaving=paula.pk, who=PlayerFactory().name),
    )

    page = admin_client.get(reverse("draw", args=[round_.match_day_id]))
    assert f"noch als anwesend eingetragen: {paula}." in text_of(page)


def test_leaver_comes_back_through_the_page(admin_client):
    round_, (sheet,) = drawn(5)
    play(sheet, FIVE_HANDS)
    player, before = seated(sheet)[2], spans(sheet)

    save(admin_client, change_seats(admin_client, sheet, "leave", leaving=player.pk, goes_home="on"))
    assert [one.player for one in round_.match_day.attendances.filter(present=False)] == [player]
    save(admin_client, change_seats(admin_client, sheet, "reinstate", player=player.pk))

    assert (spans(sheet), round_.match_day.attendances.filter(present=False).count()) == (before, 0)


def test_leaver_is_said_to_have_a_seat_in_a_round_drawn_ahead(admin_client):
    round_, (sheet,) = drawn(5)
    later, player = draw(round_.match_day), seated(sheet)[0]

    shown = change_seats(admin_client, sheet, "leave", leaving=player.pk, from_deal=5, goes_home="on")

    assert f"{player} hat noch einen Platz: Runde 2, Tisch 1" in text_of(save(admin_client, shown))
    assert f"{player} ist heimgegangen" in text_of(
        admin_client.get(reverse("organise_round", args=[later.pk]))
    )


def test_latecomer_goes_to_a_table_in_touch_rather_than_to_one_on_paper(admin_client):
    round_, (_paper, phone) = drawn(10)
    play(phone, FIVE_HANDS, FIVE_HANDS)
    late = PlayerFactory(name="Resi Spät")

    save(admin_client, send(admin_client, reverse("latecomer", args=[round_.pk]), who="resi spät"))

    assert spans(phone)[-1] == (late, 3, None)


def test_latecomer_at_the_smaller_table_on_paper_is_asked_for_the_deal(admin_client):
    round_, (_, smaller) = drawn(11)
    url, late, before = (
        reverse("latecomer", args=[round_.pk]),
        PlayerFactory(name="Resi Spät"),
        tables_of(round_),
    )

    asked = send(admin_client, url, who="Resi Spät")
    assert (list(asked.context["form"].errors), asked.context["form"]["table"].value()) == (
        ["from_deal"],
        "2",
    )
    shown = admin_client.post(url, filled_in(asked, from_deal=13))
    save(admin_client, shown)

    assert "Leer lassen" not in text_of(asked)
    assert "Resi Spät spielt ab Spiel 13 auf Platz 6." in text_of(shown)
    assert admin_client.get(url, {"table": 2}).context["form"].fields["from_deal"].required
    assert tables_of(round_) == {1: before[1], 2: [*before[2], late]}
    assert spans(smaller)[-1] == (late, 13, None)


def test_latecomer_is_not_seated_in_a_draw_that_the_preview_did_not_show(admin_client):
    round_, _ = drawn(5)
    late = PlayerFactory()
    shown = send(admin_client, reverse("latecomer", args=[round_.pk]), who=late.name, from_deal=1)
    redraw_round(round_=round_, by=COMMAND)

    assert "inzwischen" in text_of(save(admin_client, shown))
    assert not late.stints.exists()


def test_returning_player_is_sent_to_their_own_table(admin_client):
    round_, (larger, _) = drawn(11)
    player, before = seated(larger)[0], spans(larger)
    leave_table(sheet=larger, player=player, from_deal=5, by=COMMAND)
    note_heard(sheet=sheets_of(round_)[1])

    save(admin_client, send(admin_client, reverse("latecomer", args=[round_.pk]), who=player.name))

    assert spans(larger) == before


def test_full_tables_say_what_to_do_and_a_new_name_joins_only_with_a_seat(admin_client):
    round_, (sheet,) = drawn(6)
    note_heard(sheet=sheet)
    PlayerFactory(name="Resi Späth")
    url = reverse("latecomer", args=[round_.pk])

    asked = send(admin_client, url, who="Resi Spät")
    full = admin_client.post(url, filled_in(asked, who_is=answer_for("Resi Spät", None)))
    shown = admin_client.post(url, filled_in(full, beyond_limit="on"))
    assert "Alle Tische sind voll" in text_of(asked)
    assert ("Resi Späth" in text_of(asked), "Tisch 1 ist voll" in text_of(full)) == (True, True)
    assert not Player.objects.filter(name="Resi Spät").exists()

    save(admin_client, shown)
    assert str(seated(sheet)[-1]) == "Resi Spät"


def test_swap_takes_exactly_two_asks_whether_play_has_begun_and_is_taken_back(admin_client):
    round_, _ = drawn(10)
    url, before = reverse("organise_round", args=[round_.pk]), tables_of(round_)
    first, second = before.values()

    def ticked(players):
        data = {"player": [player.pk for player in players], "version": seating_version(round_)}
        return admin_client.post(url, data, follow=True)

    assert "genau zwei" in text_of(ticked(first))
    shown = ticked([first[0], second[0]])
    assert f"{first[0]} spielt ab Spiel 1 an Tisch 2, Platz 1." in text_of(shown)
    save(admin_client, shown)
    assert tables_of(round_) == before

    swapped = save(admin_client, shown, not_begun="on")
    assert tables_of(round_) == {1: [second[0], *first[1:]], 2: [first[0], *second[1:]]}
    save(admin_client, ticked(swapped.context["swapped"]), not_begun="on")
    assert tables_of(round_) == before


def test_swap_is_not_made_in_a_draw_that_the_page_did_not_show(admin_client):
    round_, (sheet,) = drawn(5)
    ticked = {"player": [player.pk for player in seated(sheet)[:2]], "version": seating_version(round_)}
    shown = admin_client.post(reverse("organise_round", args=[round_.pk]), ticked)
    before = tables_of(redraw_round(round_=round_, by=COMMAND))

    assert "inzwischen" in text_of(save(admin_client, shown, not_begun="on"))
    assert tables_of(round_) == before


def test_seat_is_taken_off_a_sheet_that_is_said_not_to_have_begun(admin_client):
    _, (sheet,) = drawn(6)
    absent, *rest = seated(sheet)

    save(
        admin_client,
        change_seats(admin_client, sheet, "leave", leaving=absent.pk, from_deal=1, not_begun="on"),
    )

    assert [(stint.seat, stint.player) for stint in sheet.stints.all()] == list(enumerate(rest))


def test_player_checked_out_after_the_draw_is_marked_until_the_seat_is_changed(admin_client):
    round_, (sheet,) = drawn(5)
    day, player = round_.match_day, seated(sheet)[0]
    link = reverse("sheet_seating", args=[sheet.public_id])

    admin_client.post(reverse("change_attendance", args=[day.pk]), {"do": "leave", "player": player.pk})
    assert link in admin_client.get(reverse("check_in", args=[day.pk])).text
    leave_table(sheet=sheet, player=player, from_deal=3, by=COMMAND)
    assert link not in admin_client.get(reverse("check_in", args=[day.pk])).text


def test_filler_unticked_after_the_draw_is_told_and_ranked_with_one_tap(admin_client):
    day, (filler, *_) = evening(5)
    check_in(day=day, player=filler, ranked=False, by=COMMAND)
    (sheet,) = sheets_of(draw(day))
    url = reverse("change_attendance", args=[day.pk])

    told = admin_client.post(url, {"do": "mark", "player": filler.pk}, follow=True)
    assert f"{filler} spielt weiter als Aushilfe" in text_of(told)
    assert f'name="rank" value="{sheet.table_id}"' in told.text
    admin_client.post(url, {"unrank": sheet.table_id, "player": filler.pk})
    assert not Stint.objects.get(player=filler).ranked
    admin_client.post(url, {"rank": sheet.table_id, "player": filler.pk})

    assert Stint.objects.get(player=filler).ranked


def test_mark_from_an_older_list_leaves_the_other_marks_alone(admin_client):
    day, (player, *_) = evening(5)
    check_in(day=day, player=player, ranked=False, by=COMMAND)

    ticked = {"do": "mark", "player": player.pk, "keeps_score": "on", "only": "keeps_score"}
    admin_client.post(reverse("change_attendance", args=[day.pk]), ticked)

    assert day.attendances.filter(player=player).values_list("keeps_score", "ranked").get() == (True, False)


def test_paper_has_one_column_for_each_seat(admin_client):
    round_, (sheet,) = drawn(6)
    paula, erika = seated(sheet)[1], PlayerFactory(name="Erika")
    substitute(sheet=sheet, leaving=paula, player=erika, from_deal=13, by=COMMAND)

    page = text_of(admin_client.get(reverse("print_paper", args=[round_.match_day_id]), {"round": 1}))

    assert f"Platz 2 {paula} bis Spiel 12 Erika ab Spiel 13 Platz 3" in page
    assert ("Platz 6" in page, "Platz 7" in page) == (True, False)

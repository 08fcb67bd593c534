"""Three prize evenings, each equal to a recount."""

from fractions import Fraction

from playwright.sync_api import expect

from league.actions.match_days.money import mark_paid
from league.actions.writing import COMMAND
from league.models import MatchDay, Player
from tests.browser.helpers import press
from tests.browser.recount import Pencil, as_written
from tests.browser.table import Table
from tests.browser.tournament_hall import NAMES, WOMEN, Hall
from tests.browser.tournament_recount import Scorecard, on_rank, ranks_of
from tests.leagues import member


def seated(phones):
    return [phone.names for phone in phones]


def recounted(points, ranks):
    return {name: (ranks[name], points[name]) for name in points}


def assert_shows(slide, *texts):
    assert [text for text in texts if text not in slide] == [], slide


def test_36_players_with_a_play_off_for_third_and_a_prize_for_last(open_page):
    def two_tie_for_third(points):
        return [len(on_rank(points, rank)) for rank in (1, 2, 3, 36)] == [1, 1, 2, 1]

    hall, card = Hall(open_page), Scorecard(36, fours=(16, 12, 8, 4))
    plan = "3 Runden zu je 3 Partien, 36 Spieler an 9 Tischen zu 4."
    hall.set_up("Punkte nach Platz", fee_cents="7,50", place_points="16 12 8 4", heads=36, says=plan)
    prizes = {"1. Rang": ["50 %"], "2. Rang": ["30 %"], "3. Rang": ["20 %", "Schinken"]}
    hall.set_prizes(prizes | {"Letzter Platz": ["10", "Kartenspiel"]})
    hall.check_in(NAMES)
    hall.page.get_by_role("form", name=NAMES[0]).locator("[name=paid]").click()
    expect(hall.page.locator("#till")).to_contain_text("7,50 €")
    for player in Player.objects.exclude(name=NAMES[0]):
        mark_paid(day=MatchDay.objects.get(), player=player, cents=750, by=COMMAND)

    for number, until in enumerate([bool, bool, two_tie_for_third]):
        phones = hall.draw([4] * 9, in_browser=number == 0)
        for phone, games in zip(phones, card.play_round(seated(phones), 3, until), strict=True):
            if number == 0 and phone is phones[0]:
                hall.tap_places(phone, games)
            else:
                phone.send_places(games)
        hall.close_round(in_browser=number == 0)
    play_off = hall.start_play_off(on_rank(card.points, 3))
    hall.tap_places(play_off, [[2, 1]])

    ranks = ranks_of(card.points) | {play_off.names[0]: 4}
    assert hall.standings() == recounted(card.points, ranks)
    name_on = {rank: name for name, rank in ranks.items()}
    last, *_others, third, second, first = hall.prize_giving()
    # 36 fees make 270 €, and the last place's 10 € leave 260 € to share.
    assert_shows(last, name_on[36], "10,00 €", "Kartenspiel")
    assert_shows(third, name_on[3], "52,00 €", "Schinken", "Stechen")
    assert_shows(second, name_on[2], "78,00 €")
    assert_shows(first, name_on[1], "130,00 €")
    hall.go("Startgeld und Preise", "Kassenblatt")
    expect(hall.page.get_by_role("row", name="Ausbezahlt")).to_contain_text("270,00 €")


def test_31_players_half_on_slips_with_a_final_that_the_fourth_wins(open_page):
    def two_tie_for_the_last_place_in_the_final(points):
        return [len(on_rank(points, rank)) for rank in (1, 2, 3, 4)] == [1, 1, 1, 2]

    hall, card = Hall(open_page), Scorecard(31, fours=(4, 3, 2, 1), threes=(4, Fraction(5, 2), 1))
    plan = "31 Spieler an 7 Tischen zu 4 und 1 Tisch zu 3."
    hall.set_up("Runden mit Partien, dann ein Finale", round_length=2, heads=31, says=plan)
    hall.check_in(NAMES[:31])

    for until in (bool, bool, two_tie_for_the_last_place_in_the_final):
        phones = hall.draw([4] * 7 + [3], in_browser=False)
        results = card.play_round(seated(phones), 2, until)
        for phone, games in zip(phones[:4], results[:4], strict=True):
            phone.send_places(games)
        slips = ["".join(str(place) for places in games for place in places) for games in results[4:]]
        hall.type_slips(dict(enumerate(slips, start=5)))
        hall.close_round(in_browser=False)
    play_off = hall.start_play_off(on_rank(card.points, 4))
    play_off.send_places([[1, 2]])
    fourth, fifth = play_off.names

    [final] = hall.draw([4])
    going_out = [*(on_rank(card.points, rank)[0] for rank in (1, 2, 3)), fourth]
    assert sorted(final.names) == sorted(going_out)
    table = Table(open_page(final.link))
    table.tap('[data-pad="values"]')
    for gone, payer in enumerate(going_out[:3]):
        hands = dict.fromkeys(going_out[:gone], "") | {payer: "17"}
        # Three tokens, and once more for the swimmer.
        table.rush(*[", ".join(hands.get(name, "28") for name in final.names)] * 4)
    table.confirm()
    hall.close_round()

    finalists = {name: (4 - gone, gone + 1) for gone, name in enumerate(going_out)}
    assert hall.standings() == recounted(card.points, ranks_of(card.points) | {fifth: 5}) | finalists
    assert_shows(hall.prize_giving()[-1], "1. Rang", fourth)


def test_22_players_for_points_with_a_king_and_a_queen(open_page):
    is_woman = {name: name.startswith(WOMEN) for name in NAMES[:22]}
    for name in is_woman:
        member(name, None, "Damen" if is_woman[name] else "Herren")
    hall, pencil = Hall(open_page), Pencil(seed=22, knock_bonus=0)
    plan = "3 Runden zu je 20 Spielen auf Punkte, 22 Spieler an 4 Tischen zu 4 und 2 Tischen zu 3."
    hall.set_up("Jedes Blatt wird aufgeschrieben", heads=22, says=plan)
    hall.check_in(list(is_woman))
    hall.set_prizes({"Damen": ["", "Krone der Königin"], "Herren": ["", "Krone des Königs"]})

    for _round in range(3):
        paper, *phones = hall.draw([4] * 4 + [3] * 2, in_browser=False)
        for phone in phones:
            deals = [pencil.deal(phone.names)[0] for _deal in range(20)]
            phone.send_deals([[" ".join(map("".join, hand)) for hand in hands] for hands in deals])
        before = pencil.points.copy()
        for _deal in range(20):
            pencil.deal(paper.names)
        hall.type_slips(
            {1: "\n".join(as_written(pencil.points[name] - before[name]) for name in paper.names)}
        )
        hall.close_round(in_browser=False)

    assert hall.standings() == recounted(pencil.points, ranks_of(pencil.points))
    slides = hall.prize_giving()
    for crown, of_women in (("Krone der Königin", True), ("Krone des Königs", False)):
        own = {name: points for name, points in pencil.points.items() if is_woman[name] == of_women}
        [slide] = [slide for slide in slides if crown in slide]
        assert [name for name in sorted(is_woman) if name in slide] == on_rank(own, 1)
    hall.go("Drucken")
    press(hall.page, "Dieses Turnier")
    expect(hall.page.get_by_role("main")).to_contain_text(on_rank(pencil.points, 1)[0])

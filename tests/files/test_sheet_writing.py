import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.files.grids import as_file
from league.files.rows import read_pages
from league.files.sheet_writing import sheet_grid
from league.files.sheets import read_sheet
from league.rules.options import PRESETS, options_for
from league.rules.replay import replay
from league.rules.sheet import UNKNOWN, Entry, Setup, Span
from tests.factories import entry

AWKWARD = [
    "=1+1",
    "'=2",
    "@Anna",
    "-",
    "+43",
    'Bert "der Wirt"; Au, Ried',
    "Spiel",
    "Summe",
    "Geber",
    "28*",
    "<r>x</r>",
]


def read_back(result, names, preset, extension="csv", unranked=()):
    data = as_file([sheet_grid(result, names, PRESETS[preset], unranked)], extension)
    return read_sheet(read_pages(data)[0], PRESETS[preset])


def test_sheet_grid_plain_sheet_is_the_plain_format():
    setup = Setup(PRESETS["bezirkswertung"], (Span(0, 1, 1), Span(0, 2), *map(Span, range(1, 5))))
    result = replay(setup, [entry("30.5*, HA HK H9, -, 27, 30.5"), entry("?9, 20, 19, 27, 30")])

    data = as_file(
        [sheet_grid(result, ["Anna", "Fritz", "Jürgen", "Cilli", "Dora", "=Emil"], setup.options)], "csv"
    )

    assert data.decode().split("\r\n") == [
        "\ufeffSpiel;Anna;Fritz;Jürgen;Cilli;Dora;'=Emil",
        "1;30,5*;-;HA HK H9;-;27;30,5",
        "2?;-;9;20;19;27;30",
        "Summe;31,5;9;50;19;54;60,5",
        "",
    ]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_sheet_grid_awkward_names_come_back(extension):
    setup = Setup(PRESETS["hosenabe"], tuple(map(Span, range(11))), first_dealer=1)
    result = replay(setup, [entry("9, 9, 9, 20, 20, 20, 19, 19, 19, 18, 30.5*")] * 3)

    sheet = read_back(result, AWKWARD, "hosenabe", extension, unranked=[0, 5])

    assert (sheet.names, sheet.result, sheet.unranked) == (AWKWARD, result, {0, 5})


def test_sheet_grid_one_short_name_for_two():
    result = replay(Setup.for_seats(PRESETS["hosn-obe"], 2), [entry("9, 20")])

    assert read_back(result, ["Franz H.", "Franz H."], "hosn-obe").names == ["Franz H.", "Franz H. (2)"]


@st.composite
def corrected_sheets(draw):
    """Any stored sheet: players come and go, and deals pay no heed to who is in, as after a correction."""
    preset = draw(st.sampled_from(list(PRESETS)))
    options = options_for(preset, {"tokens": draw(st.integers(1, 2)), "deals": draw(st.integers(1, 8))})
    seats, count = draw(st.integers(2, 5)), draw(st.integers(0, 7))
    spans = []
    for seat in range(seats):
        gaps = sorted(draw(st.lists(st.integers(0, count), max_size=4)))
        if options.has_tokens or seat < 2 or draw(st.booleans()):
            gaps = [0, *gaps]
        gaps = gaps or [0]
        spans += [
            Span(seat, come + 1, gone) for come, gone in zip(gaps[::2], [*gaps[1::2], None], strict=False)
        ]
    entries = []
    for _deal in range(count):
        hands = draw(
            st.lists(st.sampled_from(["9", "20", "27", "30.5", "-", None]), min_size=seats, max_size=seats)
        )
        hands[0] = draw(st.sampled_from(["19", "Hosn", "Feuer", "HA HK H9 = 30"]))
        knocker = draw(st.sampled_from([None, UNKNOWN, *range(seats)]))
        if options.has_tokens and draw(st.integers(0, 4)) == 0:
            payers = draw(st.sets(st.integers(0, seats - 1)))
            entries.append(Entry((None,) * seats, None, tuple(sorted(payers))))
        else:
            entries.append(Entry(tuple(hands), knocker))
    return preset, replay(
        Setup(options, tuple(spans), draw(st.integers(0, seats - 1)), draw(st.booleans())), entries
    )


@settings(max_examples=300)
@given(corrected_sheets())
def test_sheet_grid_any_sheet_reads_back_to_the_same_result(sheet):
    preset, result = sheet

    def outcome(result):
        deals = [(deal.counted, deal.paid, deal.bonus_halves) for deal in result.deals]
        hands = [sorted(hand.text for hand in deal.hands if hand) for deal in result.deals]
        return result.stints, result.finished, deals, hands

    names = [f"Person {number}" for number in range(len(result.stints))]
    again = read_back(result, names, preset).result

    assert outcome(again) == outcome(result)
    if result.setup.options.has_tokens:
        assert (again.seats, again.dealer) == (result.seats, result.dealer)

"""The phone's copy of the rules agrees with the server's."""

from itertools import combinations, product
from random import Random

from league.rules.cards import RANKS, deck_of
from league.rules.faults import Code
from league.rules.hands import Hand, bare_values, read_hand
from league.rules.options import CHOICES, options_for
from league.rules.ranking import places
from league.rules.replay import tally_of
from league.rules.sheet import Entry, Setup, Span
from tests.node import in_node

READ_HANDS = """({ readHand }, [options, texts]) => texts.map((text) => {
  const { faults, text: spelling, halves, kind, aces } = readHand(text, options);
  return faults ? faults.map(({ code }) => code) : [spelling, halves, kind, aces];
})"""
# The phone tries a deal on before it is saved, which must leave no trace.
REPLAY = """({ replay, withDeal }, sheets) => sheets.map((sheet) => sheet.deals.slice(5).reduce(
  (table, deal) => withDeal(table, sheet.deals[0]) && withDeal(table, deal),
  replay({ ...sheet, deals: sheet.deals.slice(0, 5) }),
)).map((table) => [
  table.deals.map((deal) => [deal.dealer, deal.counted, deal.paid, deal.bonus]),
  table.seats.map((seat) => [seat.stint, seat.status, seat.tokens]),
  table.stints.map((stint) => [stint.halves, stint.place]),
  table.finished,
  table.dealer,
])"""
CHECK = """({ checkDeal }, cases) => cases.map(([entry, table]) =>
  checkDeal(entry, table).map((fault) => [fault.code, fault.seat ?? null, fault.case ?? ""]))"""
TYPED = [
    "Hosn",
    "schnauz",
    "feuer",
    "30½",
    "30,5",
    "30.5",
    "ha hk h9",
    "HA HK H9 = 30",
    "HA HK H9 = 29",
    "HA SA EA = Feuer",
]
MISTYPED = ["HA HA H9", "H5 HK H9", "H6 H7 H8", "HA HK", "x", "27 = 27", "12", "20.5", "32", "33"]


def differences(cases, found, expected):
    """The first few: pytest would take minutes to explain the difference of the whole lists."""
    return [triple for triple in zip(cases, found, expected, strict=True) if triple[1] != triple[2]][:3]


def test_every_hand_and_value_reads_alike():
    for deck, feuer in product(CHOICES["deck"], CHOICES["feuer_value"]):
        options = options_for("hosn-obe", {"deck": deck, "feuer_value": feuer})
        texts = [*map(" ".join, combinations(deck_of(deck), 3)), *map(str, range(40)), *TYPED, *MISTYPED]
        expected = [
            [hand.text, hand.halves, hand.kind, hand.aces]
            if isinstance(hand := read_hand(text, deck, options.feuer_halves), Hand)
            else [fault.code for fault in hand.faults]
            for text in texts
        ]
        found = in_node("table/rules/hands.js", READ_HANDS, [options.as_json(), texts])

        assert differences(texts, found, expected) == []


def random_setup(random):
    chosen = {
        name: random.choice(values) for name, values in CHOICES.items() if values and "players" not in name
    }
    place_halves = sorted(random.choices(range(40), k=random.choice([0, 0, *range(2, 12)])), reverse=True)
    chosen["place_points"] = [halves / 2 for halves in place_halves]
    options = options_for("hosn-obe", chosen | {"deals": random.randint(1, 25)})
    count, spans = random.randint(2, 9), []
    for seat in range(count):
        change = random.randint(0, 12)
        stays = [Span(seat)]
        comes_late = stays if options.has_tokens else [Span(seat, change + 1)]
        leaves = [Span(seat, 1, change)]
        spans += random.choice([*[stays] * 7, comes_late, leaves, [*leaves, Span(seat, change + 1)]])
    return Setup(options, tuple(spans), random.randrange(count), ended_early=random.random() < 0.2)


def random_entry(random, options, count, odd=()):
    """Few values, so that ties, Hosn and Feuer are common. Who is in is ignored, as after a correction."""
    if random.random() < 0.02:
        told = places([random.randrange(count) for _ in range(count)])
        return Entry.of_places(random.choice([told, told, told[1:], [2, *told[1:]]]))
    if options.has_tokens and random.random() < 0.1:
        payers = sorted(random.sample(range(count), random.randint(0, count)))
        return Entry(
            tuple(random.choice([None] * 5 + ["-", *odd]) for _ in range(count)), None, tuple(payers)
        )
    values = [hand.text for hand in bare_values(options.deck, options.feuer_halves).values()]
    common = [
        *random.sample(values, random.randint(1, 3)) * 8,
        " ".join(random.sample(deck_of(options.deck), 3)),
    ]
    if random.random() < 0.15:
        common = ["30.5", *(f"H{rank} S{rank} E{rank}" for rank in RANKS[-6:-1])]
    hands = tuple(random.choice([*common, "31", "Feuer", "-", None, *odd]) for _ in range(count))
    return Entry(hands, random.choice([None, "unknown", *range(count)]))


def test_generated_games_replay_alike_under_all_options():
    random, sheets, expected = Random(31), [], []
    for _ in range(1500):
        setup = random_setup(random)
        entries = [
            random_entry(random, setup.options, setup.seat_count) for _ in range(random.randint(0, 28))
        ]
        result = tally_of(setup, entries).result()
        sheets.append(
            {
                "options": setup.options.as_json(),
                "stints": [span._asdict() for span in setup.spans],
                "first_dealer": setup.first_dealer,
                "ended_early": setup.ended_early,
                "deals": [entry._asdict() for entry in entries],
            }
        )
        expected.append(
            [
                [[deal.dealer, deal.counted, list(deal.paid), deal.bonus_halves] for deal in result.deals],
                [list(seat) for seat in result.seats],
                [[stint.halves, stint.place] for stint in result.stints],
                result.finished,
                result.dealer,
            ]
        )

    assert differences(sheets, in_node("table/rules/replay.js", REPLAY, sheets), expected) == []


def test_generated_deals_are_refused_alike():
    random, cases, expected = Random(30), [], []
    for _ in range(3000):
        setup = random_setup(random)
        options, count = setup.options, setup.seat_count
        tally = tally_of(setup, [random_entry(random, options, count) for _ in range(random.randint(0, 4))])
        entry = random_entry(random, options, count, odd=random.sample(TYPED + MISTYPED, 2))
        table = {"options": options.as_json(), "seatsIn": tally.seats_in(), "finished": tally.finished}
        table |= {"seats": [0] * count, "deals": [0] * len(tally.deals)}
        cases.append([entry._asdict(), table])
        expected.append([[fault.code, fault.seat, fault.case] for fault in tally.check(entry)])

    assert differences(cases, in_node("table/rules/checks.js", CHECK, cases), expected) == []
    assert len({code for faults in expected for code, _, _ in faults}) == len(Code)
    assert [] in expected

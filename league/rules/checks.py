"""What is refused. A deal is checked as a whole, and every fault is reported."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from league.rules.cards import SUITS, count_aces
from league.rules.faults import Code, Fault
from league.rules.hands import SITS_OUT, BadHand, Hand, Kind, is_hand, read_hand, sits_out
from league.rules.options import Options
from league.rules.sheet import Entry
from league.rules.showdown import tied_triples

Readings = Mapping[int, Hand | BadHand]


def check_deal(entry: Entry, options: Options, seats_in: Collection[int], seat_count: int) -> list[Fault]:
    if entry.places is not None:
        if not options.has_tokens:
            return [Fault(Code.PLACES_INVALID, case="points")]
        if any(entry.hands) or entry.knocker is not None or entry.payers is not None:
            return [Fault(Code.PLACES_INVALID, case="beside_hands")]
        return place_faults(entry.places, seat_count)
    faults = [
        Fault(Code.PLAYER_OUT, seat)
        for seat, text in enumerate(entry.hands[:seat_count])
        if is_hand(text) and seat not in seats_in
    ]
    if len(entry.hands) > seat_count:
        facts: dict[str, str | int] = {"hands": len(entry.hands), "seats": seat_count}
        faults.append(Fault(Code.PLAYER_OUT, case="no_seat", facts=facts))

    texts = dict(enumerate(entry.hands))
    playing = [seat for seat in sorted(seats_in) if not sits_out(texts.get(seat))]
    readings = {
        seat: read_hand(text, options.deck, options.feuer_halves)
        for seat in playing
        if (text := texts.get(seat)) and is_hand(text)
    }
    if len(playing) < 2:
        faults.append(Fault(Code.MISSING_HAND, case="too_few"))
    if entry.payers is not None and options.has_tokens:
        faults += [Fault(Code.UNREADABLE_HAND, seat, "beside_payers") for seat in readings]
        strangers = [seat for seat in entry.payers if seat not in playing]
        faults += [Fault(Code.PLAYER_OUT, _if_seat(seat, seat_count), "payer") for seat in strangers]
    else:
        faults += [Fault(Code.MISSING_HAND, seat) for seat in playing if seat not in readings]
        if entry.payers is not None:
            faults.append(Fault(Code.MISSING_HAND, case="payers_only"))
        faults += _card_faults(readings)
        if options.needs_knocker and entry.knocker is None and not any(map(_ends_deal, readings.values())):
            faults.append(Fault(Code.KNOCKER_MISSING))
        hands = {seat: hand for seat, hand in readings.items() if isinstance(hand, Hand)}
        # Which hands are the lowest is known only when all have been read.
        triples = tied_triples(hands, options) if len(hands) == len(playing) else {}
        faults += [Fault(Code.CARDS_NEEDED, seat) for seat, rank in triples.items() if rank is None]
    return faults + list(_knocker_faults(entry, playing, readings, seat_count))


def place_faults(places: Sequence[int], seat_count: int) -> list[Fault]:
    """In a ranking, each place is 1 + the number of better ones: 1, 2, 2, 4."""
    if len(places) != seat_count:
        return [Fault(Code.PLACES_INVALID, case="count", facts={"places": len(places), "seats": seat_count})]
    return [
        Fault(Code.PLACES_INVALID, seat, facts={"place": place, "due": due})
        for seat, place in enumerate(places)
        if place != (due := 1 + sum(other < place for other in places))
    ]


def tidy(entry: Entry, options: Options, seats_in: Collection[int], seat_count: int) -> Entry:
    """A deal that passed its check, in the one spelling that is stored."""
    if entry.places is not None:
        return Entry.of_places(entry.places)
    texts = dict(enumerate(entry.hands))

    def spelling(seat: int) -> str | None:
        text = texts.get(seat)
        if sits_out(text):
            return SITS_OUT if seat in seats_in else None
        hand = read_hand(text or "", options.deck, options.feuer_halves)
        return hand.text if isinstance(hand, Hand) else None

    payers = None if entry.payers is None else tuple(sorted(set(entry.payers)))
    return Entry(tuple(map(spelling, range(seat_count))), entry.knocker, payers)


def _card_faults(readings: Readings) -> Iterator[Fault]:
    seen: set[str] = set()
    for seat, reading in readings.items():
        if isinstance(reading, BadHand):
            yield from (replace(fault, seat=seat) for fault in reading.faults)
        for card in reading.cards:
            if card in seen:
                yield Fault(Code.DUPLICATE_CARD, seat, facts={"card": card})
        seen.update(reading.cards)

    unseen_aces = sum(hand.aces for hand in readings.values() if isinstance(hand, Hand) and not hand.cards)
    aces = count_aces(tuple(seen)) + unseen_aces
    if aces > len(SUITS):
        yield Fault(Code.TOO_MANY_ACES, facts={"aces": aces})


def _ends_deal(reading: Hand | BadHand) -> bool:
    return isinstance(reading, Hand) and reading.kind in (Kind.HOSN, Kind.FEUER)


def _knocker_faults(entry: Entry, playing: list[int], readings: Readings, seat_count: int) -> Iterator[Fault]:
    if not isinstance(entry.knocker, int):
        return
    hand = readings.get(entry.knocker)
    if entry.knocker not in playing:
        yield Fault(Code.KNOCKER_INVALID, _if_seat(entry.knocker, seat_count))
    elif isinstance(hand, Hand) and hand.kind is Kind.HOSN:
        yield Fault(Code.KNOCKER_INVALID, entry.knocker, "hosn")


def _if_seat(number: int, seat_count: int) -> int | None:
    return number if 0 <= number < seat_count else None

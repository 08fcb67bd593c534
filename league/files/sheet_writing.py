"""A sheet as the file that `read_sheet` reads back to the same result. The keywords are always German."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from league.basics.names import MAX_LENGTH, same_key
from league.files import sheet_words as words
from league.files.grids import Cell, Grid
from league.rules.cards import players_served
from league.rules.halves import as_number, read_halves
from league.rules.hands import SITS_OUT
from league.rules.options import Options, option_text
from league.rules.replay import Tally, replay, tally_of
from league.rules.sheet import UNKNOWN, Entry, Result, Setup


def sheet_grid(result: Result, names: Sequence[str], preset: Options, unranked: Collection[int] = ()) -> Grid:
    """`names` and `unranked` go by the stints. What differs from `preset` is noted above the header."""
    if not (result.setup.options.has_tokens or any(deal.ignored for deal in result.deals)):
        result = _with_a_seat_each(result)
    names = distinct(names)
    above: list[list[Cell]] = [
        ["Hausregeln", *_house_rules(result, preset)],
        ["Erster Geber", *_first_dealer(result.setup, names)],
        ["Außer Wertung", *(names[stint] for stint in sorted(unranked))],
    ]
    return Grid("Liste", ["Spiel", *names], list(_rows(result, names)), [row for row in above if row[1:]])


def distinct(names: Sequence[str]) -> list[str]:
    """Two players may have one public short name."""
    taken: dict[str, str] = {}
    for name in names:
        free, count = name, 1
        while same_key(free) in taken:
            count += 1
            free = f"{name[: MAX_LENGTH - 7]} ({count})"
        taken[same_key(free)] = free
    return list(taken.values())


def seated_in(tally: Tally) -> list[int]:
    """For each seat, the stint that has the next deal; else the one that sat there last, or comes first."""
    number, stints = len(tally.deals) + 1, {}
    for stint, span in enumerate(tally.setup.spans):
        if span.seat not in stints or span.first_deal <= number:
            stints[span.seat] = stint
    return [tally.seated.get(seat, stints[seat]) for seat in range(tally.seat_count)]


def _with_a_seat_each(result: Result) -> Result:
    """For points, it is all the same whose seat a substitute took: they have `-` elsewhere."""
    setup, entries = result.setup, []
    tally = tally_of(setup)
    for deal in result.deals:
        stints = seated_in(tally)
        hands: list[str | None] = [SITS_OUT] * len(setup.spans)
        for stint, text in zip(stints, deal.entry.hands, strict=False):
            hands[stint] = text or SITS_OUT
        knocker = deal.entry.knocker
        entries.append(Entry(tuple(hands), stints[knocker] if isinstance(knocker, int) else knocker))
        tally.play(deal.entry)
    spans = Setup.for_seats(setup.options, len(setup.spans)).spans
    first_dealer = seated_in(tally_of(setup))[setup.first_dealer]
    return replay(replace(setup, spans=spans, first_dealer=first_dealer), entries)


def _house_rules(result: Result, preset: Options) -> list[str]:
    """The limits of the head count give way to a table that was allowed to be smaller."""
    options, seats = result.setup.options, result.setup.seat_count
    options = replace(options, min_players=min(options.min_players, seats))
    if not result.deals:
        # Without a first deal, a substitute's column looks like that of someone who starts.
        options = replace(
            options, max_players=max(options.max_players, min(seats, players_served(options.deck)))
        )
    usual = preset.as_json()
    return [
        f"{name}={option_text(value)}"
        for name, value in options.as_json().items()
        if value is not None and value != usual[name]
    ]


def _first_dealer(setup: Setup, names: Sequence[str]) -> list[str]:
    return [names[seated_in(tally_of(setup))[setup.first_dealer]]] if setup.first_dealer else []


def _rows(result: Result, names: Sequence[str]) -> Iterator[list[Cell]]:
    tally = tally_of(replace(result.setup, ended_early=False))
    yield from _moves(result.setup, names, after_deal=0)
    for deal in result.deals:
        marks = words.KNOCKER_UNKNOWN if deal.entry.knocker == UNKNOWN else ""
        marks += words.AS_CORRECTED if tally.check(deal.entry) else ""
        cells: list[Cell] = [None] * len(names)
        for seat, stint in enumerate(seated_in(tally)):
            cells[stint] = _cell(deal.entry, seat, seat in (tally.seats_in() or [seat]))
        yield [f"{deal.number}{marks}" if marks else deal.number, *cells]
        tally.play(deal.entry)
        yield from _moves(result.setup, names, after_deal=deal.number)
    if result.setup.ended_early:
        yield ["Ende"]
    totals = [stint.halves for stint in result.stints]
    if None not in totals:
        yield ["Summe", *(as_number(halves or 0) for halves in totals)]


def _cell(entry: Entry, seat: int, is_in: bool) -> Cell:
    if entry.places is not None:
        return f"Platz {entry.places[seat] if seat < len(entry.places) else len(entry.places) + 1}"
    text = (entry.hands[seat] if seat < len(entry.hands) else None) or ""
    if entry.payers is not None and not text:
        text = "zahlt" if seat in entry.payers else "frei" if is_in or seat == entry.knocker else ""
    if seat == entry.knocker:
        return f"{text.replace('.', ',')}*"
    halves = read_halves(text)
    return text.replace(".", ",") if halves is None else as_number(halves)


def _moves(setup: Setup, names: Sequence[str], after_deal: int) -> Iterator[list[Cell]]:
    """A row for each player who comes or goes. The stints of a seat follow each other."""
    spans = setup.spans
    for stint, span in enumerate(spans):
        moves = []
        replaces = stint > 0 and spans[stint - 1].seat == span.seat
        if span.first_deal == after_deal + 1 and (replaces or after_deal):
            moves.append(f"für {names[stint - 1]}" if replaces else "kommt")
        is_replaced = any(next_one[:2] == (span.seat, after_deal + 1) for next_one in spans[stint + 1 :][:1])
        if span.last_deal == after_deal and not is_replaced:
            moves.append("geht")
        for move in moves:
            yield [None] * (stint + 1) + [move]

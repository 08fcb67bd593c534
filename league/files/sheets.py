"""Checks a sheet file by the rules of the game, and scores it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext as _

from league.files import sheet_words as words
from league.files.numbers import read_total
from league.files.problems import MAX_SHOWN, BadFile, in_row
from league.files.rows import Page, word_key
from league.files.sheet_layout import Layout, find_layout
from league.files.sheet_rows import DealRow, SheetRows, read_rows
from league.files.spelling import plain_hand
from league.rules.cards import players_served
from league.rules.checks import check_deal, tidy
from league.rules.faults import Code, Fault
from league.rules.halves import as_text
from league.rules.hands import is_hand, sits_out
from league.rules.options import LATER_OPTIONS, OptionError, Options, names_all_options
from league.rules.replay import Tally, tally_of
from league.rules.sheet import UNKNOWN, Entry, Knocker, Result, Setup, Span
from league.wording.rules import fault_sentence, option_error_sentence

_OUT_OF_STEP = (Code.MISSING_HAND, Code.KNOCKER_MISSING, Code.KNOCKER_INVALID, Code.CARDS_NEEDED)


@dataclass(frozen=True)
class SheetFile:
    """`names` and `unranked` go by the stints of `result`; `rows` has each deal's row in the file."""

    names: list[str]
    result: Result
    header_row: int
    rows: list[int]
    unranked: set[int]
    notes: list[str]


def read_sheet(page: Page, rules: Options, overrides: Mapping[str, object] | None = None) -> SheetFile:
    """The file's own house rules change `rules`, and `overrides` change both."""
    layout = find_layout(page)
    found = read_rows(layout)
    try:
        if names_all_options(found.house_rules):
            rules = replace(rules, **{name: getattr(Options(), name) for name in LATER_OPTIONS})
        options = rules.changed({**found.house_rules, **(overrides or {})})
    except OptionError as error:
        raise BadFile(option_error_sentence(error)) from None
    setup = _setup(found, options)
    _check_head_count(layout, found, setup)

    tally, problems = tally_of(setup), []
    for deal in found.deals:
        was_over = tally.played_out
        problems += _play(tally, deal, layout.names)
        # After a faulty deal of a token game, nobody knows who is still in.
        if problems and (options.has_tokens or was_over or len(problems) > MAX_SHOWN):
            break
    if problems:
        raise BadFile(*problems)
    if found.ended and not tally.played_out:
        tally.setup = replace(setup, ended_early=True)
    result = tally.result()
    if problems := list(islice(_wrong_totals(found, result, layout.names), MAX_SHOWN + 1)):
        raise BadFile(*problems)
    rows = [deal.row for deal in found.deals]
    return SheetFile(layout.names, result, layout.header.number, rows, found.unranked, layout.notes)


def faults_as_played(entry: Entry, tally: Tally, seats_in: list[int]) -> list[Fault]:
    """For a deal that a correction has put out of step with who is in: its cards must still be possible."""
    faults = check_deal(entry, tally.options, seats_in, tally.seat_count)
    return [fault for fault in faults if fault.code not in _OUT_OF_STEP]


def _setup(found: SheetRows, options: Options) -> Setup:
    seats: list[int] = []
    for stay in found.stays:
        seats.append(len(set(seats)) if stay.replaces is None else seats[stay.replaces])
    spans = (Span(seat, s.first_deal, s.last_deal) for seat, s in zip(seats, found.stays, strict=True))
    return Setup(options, tuple(spans), first_dealer=seats[found.first_dealer])


def _check_head_count(layout: Layout, found: SheetRows, setup: Setup) -> None:
    """Whoever has `-` in the first deal may be sitting out or come later, so either reading may pass."""
    options, at_most = setup.options, setup.seat_count
    first_cells = found.deals[0].cells if found.deals else layout.names
    at_least = min(at_most, sum(not sits_out(cell) for cell in first_cells if cell))
    if at_most < options.min_players or at_least > options.max_players:
        wrong = _("These rules are for %(fewest)s to %(most)s players, not for %(count)s.")
        count = at_most if at_most < options.min_players else at_least
        facts = {"fewest": options.min_players, "most": options.max_players, "count": count}
        raise BadFile(in_row(layout.header.number, wrong % facts + " [player_count]"))


def _play(tally: Tally, deal: DealRow, names: list[str]) -> list[str]:
    """Plays the row, and returns what is wrong with it."""
    as_corrected = words.AS_CORRECTED in deal.marks
    player_in, problems = dict(tally.seated), []
    for player, (span, cell) in enumerate(zip(tally.setup.spans, deal.cells, strict=True)):
        seated = player_in.setdefault(span.seat, player)
        if is_hand(cell) and seated != player:
            if is_hand(deal.cells[seated]) or (span.seat in tally.seated and not as_corrected):
                problems.append(_problem(deal, Fault(Code.PLAYER_OUT), names[player], tally.options))
            else:
                player_in[span.seat] = player
    cells = [deal.cells[player_in[seat]] for seat in range(tally.seat_count)]
    entry, knockers = _entry(cells, deal.marks)
    if len(knockers) > 1:
        sentence = _("Only one player knocks. Leave one “*”, or only the “?”.")
        who = ", ".join(names[player_in[seat]] for seat in knockers if isinstance(seat, int))
        problems.append(deal.problem(sentence, Code.KNOCKER_INVALID, who))
    if sum(map(is_hand, cells)) > players_served(tally.options.deck):
        problems.append(deal.problem(_("The deck has too few cards for so many hands."), "player_count"))

    seats_in = tally.seats_in()
    if as_corrected:
        seats_in = [seat for seat, cell in enumerate(cells) if cell]
        faults = faults_as_played(entry, tally, seats_in)
    else:
        faults = tally.check(entry)
    if any(fault.code is Code.UNREADABLE_HAND for fault in faults):
        # What could not be read may be the Hosn, or hold the knocker's star.
        faults = [fault for fault in faults if fault.code is not Code.KNOCKER_MISSING]
    for fault in faults:
        name = "" if fault.seat is None else names[player_in[fault.seat]]
        problems.append(_problem(deal, fault, name, tally.options))
    tally.play(tidy(entry, tally.options, seats_in, tally.seat_count))
    return problems


def _entry(cells: list[str], marks: str) -> tuple[Entry, list[Knocker]]:
    places = [place for cell in cells if (place := words.place_in(cell)) is not None]
    if places:
        return Entry.of_places(places), []
    read = [plain_hand(cell) for cell in cells]
    knockers: list[Knocker] = [seat for seat, (_text, knocked) in enumerate(read) if knocked]
    if words.KNOCKER_UNKNOWN in marks:
        knockers.append(UNKNOWN)
    keys = [word_key(text) if text[:1].isalpha() else "" for text, _knocked in read]
    only_who_pays = [key in words.PAYS or key in words.SAFE for key in keys]
    hands = tuple(
        None if said else text or None for (text, _k), said in zip(read, only_who_pays, strict=True)
    )
    payers = tuple(seat for seat, key in enumerate(keys) if key in words.PAYS)
    return Entry(hands, next(iter(knockers), None), payers if any(only_who_pays) else None), knockers


def _problem(deal: DealRow, fault: Fault, name: str, options: Options) -> str:
    return deal.problem(fault_sentence(fault, options), fault.code, name)


def _wrong_totals(found: SheetRows, result: Result, names: list[str]) -> Iterator[str]:
    """Where there are several totals, each may add up all deals above it, or those since the one before."""
    since = -1
    for total in found.totals:
        for name, cell, stint in zip(names, total.cells, result.stints, strict=False):
            sums = [
                sum(game.halves for game in stint.games if start < game.deal <= total.after_deal)
                for start in (-1, since)
            ]
            if is_hand(cell) and read_total(cell) not in sums:
                sentence = _("The total says “%(text)s”, but the deals make %(points)s. Check both.")
                facts = {"text": cell[:40], "points": as_text(sums[0])}
                yield in_row(total.row, sentence % facts + " [total_mismatch]", name)
        since = total.after_deal

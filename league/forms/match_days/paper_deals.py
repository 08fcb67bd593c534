"""A grid like the paper sheet: a row for each deal, a column for each seat."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from league.actions.match_days.paper_deals import PaperRefused
from league.forms.match_days.totals import SeenForm
from league.forms.sheets.hands import LONGEST_HAND, typed_hand
from league.queries.sheets.record import Record
from league.rules.halves import as_number
from league.rules.hands import bare_values
from league.rules.sheet import UNKNOWN, Entry, Knocker
from league.wording.rules import fault_sentence

# A token game has no set length. A longer one is saved in parts.
ROWS_FOR_TOKENS = 30


@dataclass
class PaperCell:
    """`player` is empty where nobody sits in that seat for that deal."""

    name: str
    player: str
    text: str
    is_wrong: bool = False


@dataclass
class PaperRow:
    number: int
    cells: list[PaperCell]
    knocker_unknown: bool
    errors: list[str] = field(default_factory=list)

    @property
    def knockers(self) -> list[int]:
        return [seat for seat, cell in enumerate(self.cells) if "*" in cell.text]

    @property
    def is_empty(self) -> bool:
        return not any(cell.text for cell in self.cells)

    def entry(self) -> Entry:
        knocker: Knocker = self.knockers[0] if self.knockers else UNKNOWN if self.knocker_unknown else None
        return Entry(tuple(typed_hand(cell.text) for cell in self.cells), knocker)


class PaperDealsForm(SeenForm):
    """The cells are read by hand: as form fields, those of a long sheet would take seconds to render."""

    def __init__(self, record: Record, data: Any = None) -> None:
        super().__init__(record, data)
        self.record, rules, first = record, record.sheet.rules, len(record.deals) + 1
        self.seats = [
            [stint for stint in record.stints if stint.seat == seat]
            for seat in range(record.setup.seat_count)
        ]
        last = first + ROWS_FOR_TOKENS - 1 if rules.has_tokens else rules.deals
        self.rows = [self._row(number) for number in range(first, last + 1)]

    def clean(self) -> None:
        doubled = [row for row in self.rows if len(row.knockers) > 1]
        for row in doubled:
            row.errors.append(_("Only one player knocks. Leave one * in this row."))
        if doubled:
            self.add_error(None, str(PaperRefused({})))

    def entries(self) -> list[Entry]:
        return [row.entry() for row in self._typed_rows()]

    def show_faults(self, refusal: PaperRefused) -> None:
        for row in self.rows:
            for fault in refusal.faults.get(row.number, ()):
                sentence = fault_sentence(fault, self.record.sheet.rules)
                if fault.seat is not None:
                    cell = row.cells[fault.seat]
                    cell.is_wrong, sentence = True, f"{cell.player}: {sentence}" if cell.player else sentence
                row.errors.append(sentence)

    def script_data(self) -> dict[str, Any]:
        """What the page needs to move on by itself, and to add up the columns."""
        rules = self.record.sheet.rules
        return {
            "values": [as_number(halves) for halves in bare_values(rules.deck, rules.feuer_halves)],
            "feuer": rules.feuer_value,
            "bonus": rules.knock_bonus,
            "bonusIf": rules.knock_bonus_if,
            "earlier": [as_number(sum(stint.halves for stint in stints)) for stints in self.seats],
        }

    def _row(self, number: int) -> PaperRow:
        cells = []
        for seat, stints in enumerate(self.seats):
            name = f"hand_{number}_{seat}"
            player = next((stint.player.full_name for stint in stints if stint.span.covers(number)), "")
            cells.append(
                PaperCell(name, player, self.data.get(name, "").strip()[:LONGEST_HAND] if player else "")
            )
        return PaperRow(number, cells, f"unknown_{number}" in self.data)

    def _typed_rows(self) -> list[PaperRow]:
        """Up to the last that has anything in it. A gap is a fault, or all later deals would slip."""
        last = max((index for index, row in enumerate(self.rows) if not row.is_empty), default=-1)
        return self.rows[: last + 1]

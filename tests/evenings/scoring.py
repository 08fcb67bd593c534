"""How one table keeps score: its phones, its paper, and the mistakes that it knows it has made."""

from tests.evenings.answers import true_answer
from tests.evenings.browser import Wrong
from tests.phones.phone import Phone

SECONDS_A_DEAL = 120
MOST_QUESTIONS = 60


class PubPhone(Phone):
    has_signal = True

    def __str__(self):
        return self.label + ("" if self.has_signal else " (no signal)")

    def _answer(self, **request):
        return super()._answer(**request) if self.has_signal else None


class Scoring:
    """`noted` are the deals that the table knows it has entered wrongly, or not at all.

    Only those are ever corrected, so that no correction hides a fault of the product.
    """

    def __init__(self, evening, number, sheet, real):
        self.evening, self.number, self.sheet, self.real = evening, number, sheet, real
        self.phones, self.noted, self.entered = [], set(), {}
        self.paper_after, self.has_totals, self.is_done = None, False, False

    def __str__(self):
        return f"table {self.number}"

    @property
    def on_paper(self):
        return self.paper_after is not None

    @property
    def in_hand(self):
        return self.phones[0] if self.phones else self.another_phone()

    def another_phone(self):
        phone = PubPhone(self.evening.node, self.sheet)
        phone.label = f"phone {'ABC'[len(self.phones)]}"
        self.phones.append(phone)
        return phone.sync()

    def play(self, dice, sitting_out=None):
        if not (self.on_paper or self.phones):
            self.another_phone()
        self.evening.site.let_pass(self.sheet, SECONDS_A_DEAL)
        for phone in self.phones:
            phone.do("wait", SECONDS_A_DEAL * 1000)
        return self.real.play(dice, sitting_out)

    def real_deal(self, deal):
        """One that has come by a new id is known by its hands."""
        by_hands = (real for real in self.real.deals if self.shows(deal, real))
        return self.entered.get(deal["id"]) or next(by_hands, None)

    def shows(self, deal, real):
        if deal["payers"] is not None:
            return deal["payers"] == real.payers
        values = {seat: float(hand) for seat, hand in enumerate(deal["hands"]) if hand not in (None, "-")}
        return values == real.values and deal["knocker"] == real.knocker

    def entry_for(self, phone, real, slip=None, seats_in=None):
        """As much of the deal as the phone has room for. `slip` is a seat and a wrong value for it."""
        seats_in = seats_in or phone.table["seatsIn"]
        hands = [None] * (max(seats_in, default=0) + 1)
        if self.evening.by_payers:
            return {
                "hands": hands,
                "knocker": None,
                "payers": [one for one in real.payers if one in seats_in],
            }
        values = real.values | dict([slip] if slip else [])
        for seat in seats_in:
            hands[seat] = str(values.get(seat, "-"))
        knocker = real.knocker if real.knocker in seats_in else "unknown"
        return {"hands": hands, "knocker": knocker, "payers": None}

    def enter(self, phone, real, slip=None):
        """Returns whether the phone has taken the deal."""
        for seat, person in real.players.items():
            if self.shows_as_away(phone, seat, person) and not self.evening.has_tokens:
                phone.do("announce", "return", seat)
        entry = self.entry_for(phone, real, slip)
        deal_id = phone.do("enter", entry).draft["id"]
        if entry["payers"] == []:
            phone.do("nobodyPays")
        phone.do("save")
        if phone.draft and not (phone.question and phone.question["kind"] == "doubled"):
            phone.do("clear")
            return False
        self.entered[deal_id] = real
        if phone.draft:
            self._answer(phone)
        if not self.shows(entry, real):
            self.noted.add(real)
        return True

    def mend(self, phone):
        """Puts right, in the phone's own list, the first deal that the table knows to be wrong or missing."""
        deals = phone.table["deals"]
        shown = [self.real_deal(deal) for deal in deals]
        for real, there, deal in zip(self.real.deals, shown, deals, strict=False):
            if there is real and self.shows(deal, real):
                continue
            is_missing = real not in shown and there is not None
            if real not in self.noted or not (there is real or is_missing) or not deal["counted"]:
                return None
            phone.do("insertBefore" if is_missing else "mend", deal["id"])
            entry = self.entry_for(phone, real, seats_in=phone.mending["seatsIn"])
            if self.shows(entry, real):
                self.entered[phone.mending["id"]] = real
                phone.do("retap", entry).do("save")
            if phone.mending:
                phone.do("stopMending")
                return None
            return f"{phone} {'inserts' if is_missing else 'mends'} deal {real.number}"
        return None

    def shows_as_away(self, phone, seat, person):
        names = [stint["name"] for stint in phone.table["stints"] if stint["seat"] == seat]
        last_deals = [stint["last_deal"] for stint in phone.table["stints"] if stint["seat"] == seat]
        has_left = names[-1:] == [person.listed_as] and last_deals[-1] is not None
        return has_left and seat not in phone.table["seatsIn"] and not phone.table["finished"]

    def settle(self, phone):
        """Sends what waits, and answers every question to which a true answer is offered."""
        for _ in range(MOST_QUESTIONS):
            if not phone.question:
                phone.sync()
            if not phone.question or not self._answer(phone):
                return
        raise Wrong(f"At {self}, {phone} asks without end.")

    def poll(self):
        """The phone in hand is looked at. The others lie in pockets, where nobody answers them."""
        for phone in self.phones:
            if phone.has_signal:
                phone.sync()
                if phone is self.in_hand and phone.question:
                    self.settle(phone)

    def _answer(self, phone):
        kind, answer = phone.question["kind"], true_answer(self, phone)
        if answer not in phone.question["answers"]:
            return False
        self.evening.tally["Questions on a phone", f"{kind}: {answer}"] += 1
        self.evening.story.append(f"    {phone} asks “{kind}”, and is told “{answer}”")
        phone.do("answer", answer)
        return True

    @property
    def open_questions(self):
        return [phone.question["kind"] for phone in self.phones if phone.question and phone.waiting]

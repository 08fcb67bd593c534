"""Seeded sheets, kept by two phones that miss deals, slip and lose answers. The table tells the truth."""

from random import Random

import pytest

from league.rules.sheet import Entry
from tests.factories import FIVE, friendly_sheet
from tests.phones.phone import POINTS, pays, stored

VALUES = [str(value) for value in (*range(15, 21), *range(24, 30))]
LEAVER = 3
SEEDS = 8


def hands_only(deal):
    return deal._replace(hands=tuple(None if hand == "-" else hand for hand in deal.hands))


def entry_in(deal):
    payers = deal["payers"] and tuple(deal["payers"])
    return hands_only(Entry(tuple(deal["hands"]), deal["knocker"], payers))


class Evening:
    def __init__(self, phone_for, kind, seed):
        self.random, self.by_payers = Random(f"{kind} {seed}"), kind == "payers"
        rules = POINTS if kind == "points" else {"tokens": 9}
        self.sheet = friendly_sheet(players=FIVE[:4], **rules)
        self.phones = [phone_for(self.sheet), phone_for(self.sheet)]
        self.truth, self.place_of, self.left_after = [], {}, None

    def chance(self, share):
        return self.random.random() < share

    def any_deal(self):
        playing = 4 if self.left_after is None else 3
        if self.by_payers:
            return pays(self.random.randrange(playing), among=4)
        hands = (*self.random.choices(VALUES, k=playing), None)[:4]
        return Entry(hands, self.random.randrange(playing))

    def slipped(self, deal):
        if self.by_payers:
            return pays((deal.payers[0] + 1) % 3, among=4)
        return deal._replace(hands=("9", *deal.hands[1:]))

    def play_deal(self):
        deal = self.any_deal()
        self.truth.append(deal)
        first, second = self.random.sample(self.phones, 2)
        if self.chance(0.15):
            self.enter(first, self.slipped(deal))
            first.do("undo")
        self.enter(first, deal)
        if self.chance(0.15):
            self.sync(first)
            self.sync(second)
            self.enter(second, deal)
        elif self.chance(0.6):
            self.enter(second, self.slipped(deal) if self.chance(0.25) else deal)

    def enter(self, phone, deal):
        if self.left_after is not None and LEAVER in phone.table["seatsIn"]:
            deal = deal._replace(hands=(*deal.hands[:LEAVER], "-"))
        self.place_of[phone.enter(deal).draft["id"]] = len(self.truth) - 1
        if phone.do("save").draft:
            assert phone.question["kind"] == "doubled"
            phone.do("answer", self.truthful(phone.question))

    def leave(self):
        self.left_after = len(self.truth)
        for phone in self.random.sample(self.phones, self.random.choice([1, 2])):
            phone.do("announce", "leave", LEAVER)

    def sync(self, phone):
        if self.chance(0.2):
            phone.sync_losing_the_answer()
        asked = []
        while phone.sync().question:
            while question := phone.question:
                assert question["key"] not in asked, "asked twice"
                asked.append(question["key"])
                before = stored(self.sheet)
                phone.do("answer", self.truthful(question))
                assert stored(self.sheet) == before
                if self.chance(0.2):
                    phone.reload()
            if question is None and asked and self.chance(0.2):
                phone.sync_losing_the_answer()

    def truthful(self, question):
        kind, answers = question["kind"], question["answers"]
        if kind in ("differ", "doubled"):
            mine, theirs = question["mine"][0], question["theirs"][0]
            here, there = self.place_of[mine["id"]], self.place_of[theirs["id"]]
            if here != there:
                return "new" if kind == "doubled" else "mine-first" if here < there else "theirs-first"
            is_right = entry_in(mine) == self.truth[here]
            return "same" if "same" in answers else "mine" if is_right and "mine" in answers else "theirs"
        return {"missed": "count", "stayed": "yes", "left": "yes", "preview": "send"}[kind]


def played(evening):
    for _ in range(evening.random.randint(2, 8)):
        if evening.left_after is None and evening.chance(0.12):
            evening.leave()
        evening.play_deal()
        for phone in evening.phones:
            if evening.chance(0.2):
                evening.sync(phone)
    for phone in [*evening.phones, evening.phones[0]]:
        evening.sync(phone)


@pytest.mark.parametrize("kind", ["points", "tokens", "payers"])
def test_sheet_ends_as_it_was_played(phone_for, kind):
    for seed in range(SEEDS):
        evening = Evening(phone_for, kind, seed)
        played(evening)
        first, second = evening.phones

        assert list(map(hands_only, stored(evening.sheet))) == evening.truth, seed
        assert (first.waiting, second.waiting, first.table) == (0, 0, second.table), seed
        assert (LEAVER in first.table["seatsIn"]) is (evening.left_after is None), seed

"""Fees and prizes, for tests."""

import re

from django.urls import reverse

from league.actions.match_days.money import mark_paid, set_fee
from league.actions.writing import COMMAND
from tests.leagues import words


def collect(day, players, fee=10_00, **fields):
    day = set_fee(day=day, fee_cents=fee, by=COMMAND, **fields)
    for player in players:
        mark_paid(day=day, player=player, cents=fee, by=COMMAND)
    return day


def typed_in(page, **typed):
    """The page's form with some fields typed over. `rank_1_money` stands for "rank-1-money"."""
    values = {field.name: field.value() for field in page.context["form"]}
    values |= {re.sub(r"_(?=\d|money|thing)", "-", name): text for name, text in typed.items()}
    return {name: value for name, value in values.items() if value is not None}


def send_money(client, day, page=None, **typed):
    url = reverse("money", args=[day.pk])
    return client.post(url, typed_in(page or client.get(url), **typed), follow=True)


def table_rows(page):
    return [words(row) for row in re.findall(r"<tr>(.*?)</tr>", page.text, re.S)]

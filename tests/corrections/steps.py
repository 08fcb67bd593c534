"""Goes through a correction's pages as a browser would."""

import html
import re

from league.actions.corrections.privacy import anonymise_player
from league.actions.writing import COMMAND
from league.queries.corrections.mentions import doubts_in, mentions
from league.queries.corrections.personal_data import with_duplicates


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def filled_in(response, **typed):
    """The page's form as it would be sent, with some fields typed over."""
    form = response.context["form"]
    values = {field.name: field.value() for field in form if not field.field.disabled}
    return {name: value for name, value in {**values, **typed}.items() if value is not None}


def preview(client, url, **typed):
    return client.post(url, filled_in(client.get(url), **{"reason": "Vertippt", "step": "preview", **typed}))


def save(client, url, shown):
    """Presses the button of the preview that is `shown`."""
    data = {"save_id": shown.context["save_id"], "step": "save"}
    for name, text in shown.context["typed"]:
        data.setdefault(name, []).append(text)
    return client.post(url, data)


def submit(client, url, **typed):
    return save(client, url, preview(client, url, **typed))


def forget(player, guests=(), also=()):
    """Anonymises, and answers that every word in doubt means the person."""
    player.refresh_from_db()
    doubts = doubts_in(mentions(with_duplicates([player, *guests]), also=also))
    meant = {doubt.key: True for doubt in doubts}
    anonymise_player(player=player, guests=guests, also=also, meant=meant, by=COMMAND)

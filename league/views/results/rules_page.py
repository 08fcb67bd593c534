"""The rules in force, with pictured hands and a calculator."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from league.queries.seasons.rule_sentences import rule_sections, season_sections
from league.rules.cards import deck_of
from league.rules.hands import value_of
from league.rules.options import PRESETS, Options
from league.web.access import season_for_reader
from league.web.caching import cached_page
from league.wording.hosn import with_hosn_name
from league.wording.rules import PRESET_LABELS

# Of cards that every deck has.
EXAMPLES = {
    ("HA", "HK", "H10"): _("Hosn: an ace and two cards worth ten, all of one suit."),
    ("HA", "SA", "EA"): _("Feuer: three aces."),
    ("S9", "E9", "L9"): _("Three of one rank."),
    ("EK", "EU", "E9"): _("Three cards of one suit add up."),
    ("HO", "H10", "SU"): _("Only the best suit counts."),
    ("HU", "SO", "EK"): _("Three cards worth ten are not three of one rank."),
}


@cached_page
def rules(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("rules", "")
    preset = asked if asked in PRESETS else next(iter(PRESETS))
    options = PRESETS[preset]
    context = {"preset": preset, "presets": PRESET_LABELS, "sections": rule_sections(preset, options)}
    return render(request, "public/rules.html", context | _hands(options))


@cached_page
def season_rules(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_reader(request, slug)
    context = {"season": season, "sections": season_sections(season)}
    return render(request, "public/season_rules.html", context | _hands(season.rules))


def _hands(options: Options) -> dict[str, Any]:
    examples = [
        (cards, value_of(cards, options.feuer_halves)[0], with_hosn_name(text, options))
        for cards, text in EXAMPLES.items()
    ]
    return {
        "options": options,
        "options_json": options.as_json(),
        "examples": sorted(examples, key=lambda example: -example[1]),
        "deck": [(card, [card]) for card in deck_of(options.deck)],
    }

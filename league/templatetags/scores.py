from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.queries.sheets.counting import where_it_counts
from league.rules.cards import rank_of, suit_of
from league.rules.halves import as_text
from league.wording.faces import rank_marks, rank_names, suit_names

register = template.Library()
register.filter(where_it_counts)


@register.filter
def points(halves: int | None) -> str:
    """Half points as players write them: 61 is 30½."""
    return "–" if halves is None else as_text(halves)


@register.simple_tag
def symbol(name: str) -> SafeString:
    """`coin`, `wave`, or a suit such as `austrian-H`. It is decoration: say the same in words."""
    image = '<svg class="symbol" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(image, static("league/symbols.svg"), name)


@register.simple_tag
def cards(codes: Iterable[str], faces: str) -> SafeString:
    suits, ranks, marks = suit_names(faces), rank_names(faces), rank_marks(faces)
    return format_html_join(
        " ",
        '<span class="playing-card" role="img" aria-label="{} {}">{}{}</span>',
        (
            (suits[suit], ranks[rank], symbol(f"{faces}-{suit}"), marks[rank])
            for suit, rank in ((suit_of(card), rank_of(card)) for card in codes)
        ),
    )

from django import template

from league.models import MatchDay, Round
from league.queries.base.rounds import drawn_rounds

register = template.Library()


@register.filter
def latest_draw(day: MatchDay) -> Round | None:
    return drawn_rounds(day).last()

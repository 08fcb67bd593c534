from django import template

from league.queries.results.reasons import reasons_for

register = template.Library()
register.filter("reasons", reasons_for)

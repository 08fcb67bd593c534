from django import template

from league.basics.amounts import amount_text

register = template.Library()
register.filter("amount", amount_text)

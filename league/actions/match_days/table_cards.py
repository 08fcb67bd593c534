"""The printed cards on the tables. Their keys and codes never go into the change log."""

import secrets

from django.utils.translation import gettext as _

from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import MatchDay, TableCard
from league.models.keys import new_key

# Digits only: no letter to take for another, and phones offer their large number pad.
CODE_DIGITS = 9
MOST_CARDS = 200


def issue_cards(*, day: MatchDay, count: int, by: Actor) -> None:
    """Cards for the tables from 1 to `count`. Those that exist stay as they are: they may be printed."""
    with writing(by) as write:
        require_open(day.season)
        if not 1 <= count <= MOST_CARDS:
            raise Refused(_("Please enter between 1 and %(most)s tables.") % {"most": MOST_CARDS})
        missing = sorted(set(range(1, count + 1)) - set(day.cards.values_list("number", flat=True)))
        for number in missing:
            TableCard.objects.create(match_day=day, number=number, code=_free_code())
        if missing:
            write.log(ChangeKind.ISSUE_CARDS, season=day.season, after={"match_day": day.pk, "tables": count})


def replace_card(*, day: MatchDay, number: int, by: Actor) -> None:
    """The printed card stops working. A phone that has opened its sheet keeps that sheet's link."""
    with writing(by) as write:
        require_open(day.season)
        if not day.cards.filter(number=number).update(key=new_key(), code=_free_code()):
            raise Refused(_("There is no card for table %(number)s.") % {"number": number})
        write.log(ChangeKind.REPLACE_CARD, season=day.season, after={"match_day": day.pk, "table": number})


def _free_code() -> str:
    while True:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        if not TableCard.objects.filter(code=code).exists():
            return code

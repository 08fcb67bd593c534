"""The printed cards on the tables. Their keys and codes never go into the change log."""

from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.sheets.card_keys import free_code, renew_card
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import MatchDay, TableCard

MOST_CARDS = 200


def issue_cards(*, day: MatchDay, count: int, by: Actor) -> None:
    """Cards for the tables from 1 to `count`. Those that exist stay as they are: they may be printed."""
    with writing(by) as write:
        day = open_day(day)
        if not 1 <= count <= MOST_CARDS:
            raise Refused(_("Please enter between 1 and %(most)s tables.") % {"most": MOST_CARDS})
        missing = sorted(set(range(1, count + 1)) - set(day.cards.values_list("number", flat=True)))
        for number in missing:
            TableCard.objects.create(match_day=day, number=number, code=free_code())
        if missing:
            write.log(ChangeKind.ISSUE_CARDS, season=day.season, after={"match_day": day.pk, "tables": count})


def replace_card(*, day: MatchDay, number: int, by: Actor) -> None:
    """The printed card stops working. A phone that has opened its sheet keeps that sheet's link."""
    with writing(by) as write:
        day = open_day(day)
        write.require_seen(ChangeKind.REPLACE_CARD, after__match_day=day.pk, after__table=number)
        if not renew_card(write, day, number):
            raise Refused(_("There is no card for table %(number)s.") % {"number": number})

"""What a table card opens its sheets with. Parts of actions, run inside their `writing`."""

import secrets

from league.actions.writing import Write
from league.basics.change_kinds import ChangeKind
from league.models import MatchDay, TableCard
from league.models.keys import new_key

# Digits only: no letter to take for another, and phones offer their large number pad.
CODE_DIGITS = 9


def free_code() -> str:
    while True:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        if not TableCard.objects.filter(code=code).exists():
            return code


def renew_card(write: Write, day: MatchDay, number: int) -> bool:
    """Returns whether that table has a card."""
    if not day.cards.filter(number=number).update(key=new_key(), code=free_code()):
        return False
    write.log(ChangeKind.REPLACE_CARD, season=day.season, after={"match_day": day.pk, "table": number})
    return True

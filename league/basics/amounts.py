"""Money as people type and read it. Everywhere else it is whole cents."""

import re
import unicodedata
from decimal import Decimal

from django.db.models import TextChoices
from django.utils.formats import get_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.refusals import Refused

MOST_CENTS = 100_000_00


class Currency(TextChoices):
    EUR = "EUR", gettext_lazy("Euros")
    CHF = "CHF", gettext_lazy("Swiss francs")


_SIGNS = {Currency.EUR: r"€|eur(?:os?)?", Currency.CHF: r"chf|franken|francs?|s?fr\.?"}
# "12.-" is twelve, and "-.50" is fifty cents.
_NUMBER = re.compile(
    r"(?:(?P<whole>[0-9]{1,12})|-(?=[.,][0-9])|(?=[.,][0-9]))(?:[.,](?:(?P<part>[0-9]{1,2})|-{0,2}))?"
)
# A comma parts thousands only before a decimal point: "12,500" is more likely a slip for 12,50.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:(?:[.' ][0-9]{3})+(?![0-9])|(?:,[0-9]{3})+(?=\.))")
_PLAIN = str.maketrans("–—−’‘`", "---'''")


def read_hundredths(text: str) -> int | None:
    """A number with up to two decimals, after a comma or a point."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()
    if grouped := _THOUSANDS.match(text):
        text = re.sub(r"\D", "", grouped[0]) + text[grouped.end() :]
    found = _NUMBER.fullmatch(text)
    return int(found["whole"] or 0) * 100 + int((found["part"] or "").ljust(2, "0")) if found else None


def read_amount(text: str, currency: str) -> int:
    """The cents of "12,50", "12.–", "€ 5" or "Fr. 1'200". Another currency is refused."""
    number = text.strip()
    for named, signs in _SIGNS.items():
        number, count = re.subn(rf"^(?:{signs})|(?:{signs})$", "", number, count=1, flags=re.IGNORECASE)
        if count and named != currency:
            other = _("“%(text)s” is in %(named)s, but the currency is set to %(currency)s.")
            raise Refused(other % {"text": text, "named": named.value, "currency": currency})
    cents = read_hundredths(number)
    if cents is None:
        raise Refused(_("“%(text)s” is no amount. Type it like 12 or 12.50.") % {"text": text[:40]})
    return checked_amount(cents, currency)


def checked_amount(cents: int, currency: str) -> int:
    if not 0 <= cents <= MOST_CENTS:
        beyond = _("Please enter an amount between 0 and %(most)s.")
        raise Refused(beyond % {"most": amount_text(MOST_CENTS, currency)})
    return cents


def amount_text(cents: int, currency: str) -> str:
    """Francs are written the Swiss way in every language."""
    number = Decimal(abs(cents)) / 100
    if currency == Currency.CHF:
        text = f"CHF {number:,.2f}".replace(",", "’")
    else:
        text = _("€%(number)s") % {"number": number_format(number, decimal_pos=2, force_grouping=True)}
    return ("−" if cents < 0 else "") + text.replace(" ", "\N{NO-BREAK SPACE}")


def typed_amount(hundredths: int, currency: str = Currency.EUR) -> str:
    """For a form's field: no sign, and no decimals that are zero."""
    whole, part = divmod(hundredths, 100)
    point = "." if currency == Currency.CHF else get_format("DECIMAL_SEPARATOR")
    return f"{whole}{point}{part:02}" if part else str(whole)

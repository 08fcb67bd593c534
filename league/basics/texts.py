"""Checks the texts that people type, before they are stored."""

import unicodedata

from django.utils.translation import gettext as _

from league.basics.names import MAX_LENGTH, tidy_name
from league.basics.refusals import Refused

MAX_REASON = 500


def checked_text(text: str, max_length: int) -> str:
    """One line, which may be empty."""
    line = tidy_name(text)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Refused(_("The text contains invisible control characters. Please type it afresh."))
    if len(line) > max_length:
        too_long = _("“%(start)s…” is too long: at most %(limit)s characters fit.")
        raise Refused(too_long % {"start": line[:20], "limit": max_length})
    return line


def checked_name(text: str) -> str:
    if name := checked_text(text, MAX_LENGTH):
        return name
    raise Refused(_("A name is missing. Please enter it."))


def checked_reason(text: str) -> str:
    if reason := checked_text(text, MAX_REASON):
        return reason
    raise Refused(_("Please give a reason."))

"""Why an action wrote nothing. `str()` of each is a sentence for the user."""

from collections.abc import Sequence

from django.http import Http404
from django.utils.translation import gettext as _

from league.basics.names import one_full_stop
from league.rules.faults import Fault
from league.rules.options import Options
from league.wording.rules import fault_sentence


class Refused(Exception):
    def __str__(self) -> str:
        return one_full_stop(super().__str__())


class Locked(Refused):
    """The sheet is locked, or its round or season closed."""


class OutOfStep(Refused):
    """The writer has not seen the sheet as it now is."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("The sheet has changed in the meantime. Please look at it again."))


class DealRefused(Refused):
    def __init__(self, faults: Sequence[Fault], options: Options | None = None) -> None:
        self.faults = list(faults)
        self.sentences = [fault_sentence(fault, options) for fault in faults]
        super().__init__(" ".join(self.sentences))


class Removed(Http404):
    """What was asked for has been removed: a moment ago, or before an old tab or a phone asked for it.

    It is no `Refused`, because no page is left to show the sentence on.
    """


class RegularsGone(Removed):
    def __init__(self) -> None:
        super().__init__(_("This link no longer opens a table of regulars. Ask the others for the new one."))


class DrawWithdrawn(Removed):
    def __init__(self) -> None:
        super().__init__(_("This draw has been taken back."))


class DayRemoved(Removed):
    def __init__(self) -> None:
        super().__init__(_("This match day has been removed."))

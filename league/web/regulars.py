"""What the regulars' pages and their API share."""

from datetime import date

from league.models import Season
from league.queries.base.site import current_revision
from league.queries.regulars.tally import earlier_tally, earlier_version, tally_of
from league.rules.tally import RunningTally
from league.web.shared_copies import shared_copy


def current_tally(regulars: Season) -> RunningTally:
    """The evenings before tonight are added up once, and again only when one of their games changes."""
    return tally_of(regulars, _kept_earlier_tally)


def _kept_earlier_tally(regulars: Season, evening: date) -> RunningTally:
    version = (current_revision().history, *earlier_version(regulars, evening))
    _version, tally = shared_copy(
        ("regulars", regulars.slug),
        make=lambda: (version, earlier_tally(regulars, evening)),
        is_current=lambda kept: kept[0] == version,
    )
    return tally

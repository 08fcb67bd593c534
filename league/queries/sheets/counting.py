"""Whether a sheet counts for a season, and whether it could."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.models import Season, Sheet, Stint
from league.queries.sheets.record import Record
from league.rules.options import UNUSED_BY_SCORING
from league.wording.rules import OPTION_LABELS, option_value_label

# These change nobody's points.
_MAY_DIFFER = ("min_players", "max_players", "deals", "faces", "direction", "passing", "hosn_name")


def where_it_counts(sheet: Sheet) -> str:
    if sheet.voided:
        return _("Voided: this sheet does not count")
    if sheet.match_day is None:
        return _("Friendly game: counts in no standings")
    if sheet.table and sheet.table.round.is_play_off:
        return _("Play-off: it only orders those who are tied, and adds no points")
    date = date_format(sheet.match_day.date, "SHORT_DATE_FORMAT")
    return _("Counts for %(season)s, %(date)s") % {"season": sheet.season, "date": date}


def guests_on(record: Record) -> list[Stint]:
    """Only the league's players have a line in a season. A filler needs none."""
    return [stint for stint in record.stints if stint.player.is_guest and stint.ranked]


def why_it_cannot_count(record: Record, season: Season, *, counted_before: bool = False) -> str:
    """Empty if it can. A sheet that `counted_before` keeps the house rules of its day, as all sheets do."""
    own, wanted = record.sheet.rules, season.rules
    facts: dict[str, object] = {"season": season}
    if own.has_tokens != wanted.has_tokens:
        if own.has_tokens:
            return _("This game was played for tokens, but %(season)s adds up points.") % facts
        return _("This sheet adds up points, but %(season)s is played for tokens.") % facts
    short = next((deal for deal in record.deals if deal.entry.lacks_hands), None)
    if short and not season.hands_optional:
        if short.places is not None:
            return _("%(season)s needs every hand, but this game was entered as its places.") % facts
        lacking = _("%(season)s needs every hand, but deal %(number)s says only who paid. Correct it first.")
        return lacking % (facts | {"number": short.number})
    if counted_before:
        return ""
    if differences := _differences(record.sheet, season):
        other = _("This sheet was played under other rules than %(season)s has. %(differences)s.")
        return other % (facts | {"differences": "; ".join(differences)})
    seats = len({stint.seat for stint in record.stints if stint.first_deal == 1})
    if not wanted.min_players <= seats <= wanted.max_players:
        crowd = _(
            "%(season)s is played at tables of %(fewest)s to %(most)s, but this sheet has %(count)s players."
        )
        return crowd % (facts | {"fewest": wanted.min_players, "most": wanted.max_players, "count": seats})
    return ""


def _differences(sheet: Sheet, season: Season) -> list[str]:
    own, wanted = sheet.rules, season.rules
    return [
        _("%(rule)s: %(own)s here, %(wanted)s in the season")
        % {
            "rule": label,
            "own": option_value_label(name, getattr(own, name)),
            "wanted": option_value_label(name, getattr(wanted, name)),
        }
        for name, label in OPTION_LABELS.items()
        if name not in (*_MAY_DIFFER, *UNUSED_BY_SCORING[own.scoring])
        and getattr(own, name) != getattr(wanted, name)
    ]

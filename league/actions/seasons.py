from collections.abc import Collection, Mapping
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.actions.players.adding import enrol
from league.actions.writing import Actor, Write, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.names import MAX_LENGTH, same_key
from league.basics.refusals import Refused
from league.basics.texts import MAX_REASON, checked_name, checked_reason, checked_text
from league.models import Player, Season, Sheet
from league.queries.seasons.objections import unanswered_objections
from league.rules.options import PRESETS, Options


def add_season(
    *,
    name: str,
    slug: str = "",
    preset: str = "bezirkswertung",
    options: Options | None = None,
    by: Actor,
    **fields: Any,
) -> Season:
    """`fields` are further ones of `Season`. Whoever adds a season organises it."""
    with writing(by) as write:
        name = _free_name(name)
        rules = (options or PRESETS[preset]).as_json()
        season = Season.objects.create(
            name=name, slug=_free_slug(slug or name), preset=preset, options=rules, **fields
        )
        if by.user_id:
            season.organisers.add(by.user_id)
        write.log(ChangeKind.ADD_SEASON, season=season, after={"options": rules, **fields})
        return season


def copy_season(*, season: Season, by: Actor, **fields: Any) -> Season:
    """`fields` are those of `add_season`. The organisers come along, and the players with today's clubs."""
    with writing(by):
        copy = add_season(by=by, **fields)
        copy.organisers.add(*season.organisers.all())
        enrol(copy, list(Player.objects.members().filter(memberships__season=season, anonymised=False)))
        return copy


def change_season(*, season: Season, reason: str = "", by: Actor, **fields: Any) -> Season:
    """`fields` are those of `add_season`. Its address stays, and so do the rules of every started sheet."""
    with writing(by) as write:
        require_open(season)
        season = Season.objects.get(pk=season.pk)
        if "name" in fields:
            fields["name"] = _free_name(fields["name"], season)
        if "options" in fields:
            require_same_kind(season, fields["options"])
            fields["options"] = fields["options"].as_json()
        # Stored options may be from before the newest ones existed.
        rules = season.rules.as_json()
        before, after = _differences({**vars(season), "options": rules}, fields)
        if after:
            write.require_seen(ChangeKind.CHANGE_SEASON, season=season)
            if "options" in after:
                before["options"], after["options"] = _differences(rules, fields["options"])
            set_fields(season, **fields)
            season.save()
            reason = checked_text(reason, MAX_REASON)
            write.log(ChangeKind.CHANGE_SEASON, season=season, reason=reason, before=before, after=after)
        return season


def require_same_kind(season: Season, options: Options) -> None:
    sheets = Sheet.objects.filter(table__round__match_day__season=season, voided=False)
    if options.has_tokens != season.rules.has_tokens and sheets.exists():
        raise Refused(_("Once there are sheets, play cannot change between points and tokens."))


def publish_season(*, season: Season, published: bool, by: Actor) -> None:
    """Also for a closed season: who may read the results is no part of them."""
    with writing(by) as write:
        if Season.objects.filter(pk=season.pk).exclude(published=published).update(published=published):
            write.log(ChangeKind.PUBLISH_SEASON, season=season, after={"published": published})


def close_season(*, season: Season, reason: str = "", by: Actor) -> None:
    with writing(by) as write:
        if held := season.match_days.filter(results_held=True).first():
            raise Refused(
                _("The results of %(day)s are still held back. Release them first.") % {"day": held}
            )
        if count := unanswered_objections([season]).count():
            waiting = ngettext(
                "%(count)s objection has no answer yet. Answer it first.",
                "%(count)s objections have no answer yet. Answer them first.",
                count,
            )
            raise Refused(waiting % {"count": count})
        if _set_closed(write, season, closed=True):
            write.log(ChangeKind.CLOSE_SEASON, season=season, reason=checked_text(reason, MAX_REASON))


def reopen_season(*, season: Season, reason: str, by: Actor) -> None:
    with writing(by) as write:
        if _set_closed(write, season, closed=False):
            write.log(ChangeKind.REOPEN_SEASON, season=season, reason=checked_reason(reason))


def set_organisers(*, season: Season, accounts: Collection[int], by: Actor) -> None:
    with writing(by) as write:
        before = sorted(season.organisers.values_list("pk", flat=True))
        if before != sorted(accounts):
            write.require_seen(ChangeKind.SET_ORGANISERS, season=season)
            season.organisers.set(accounts)
            after = {"organisers": sorted(accounts)}
            write.log(ChangeKind.SET_ORGANISERS, season=season, before={"organisers": before}, after=after)


def _set_closed(write: Write, season: Season, *, closed: bool) -> bool:
    if not Season.objects.filter(pk=season.pk).exclude(closed=closed).update(closed=closed):
        return False
    # This locks or unlocks the sheets, and a phone notices that by their revision.
    Sheet.objects.filter(table__round__match_day__season=season, locked=False).update(revision=write.revision)
    return True


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    names = [name for name in new if new[name] != old.get(name)]
    return {name: old.get(name) for name in names}, {name: new[name] for name in names}


def _free_name(name: str, season: Season | None = None) -> str:
    name = checked_name(name)
    if any(same_key(other.name) == same_key(name) and other != season for other in Season.objects.all()):
        raise Refused(_("The name %(name)s is taken. Add the year, for example.") % {"name": name})
    return name


def _free_slug(name: str) -> str:
    stem = slugify(name.replace("ß", "ss"))[: MAX_LENGTH - 5] or "saison"
    taken = set(Season.objects.values_list("slug", flat=True))
    candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in candidates if slug not in taken)

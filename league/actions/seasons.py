from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _

from league.actions.refusals import Refused
from league.actions.texts import checked_name
from league.actions.writing import Actor, writing
from league.models import Season
from league.names import MAX_LENGTH, same_key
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
        name = checked_name(name)
        if any(same_key(other) == same_key(name) for other in Season.objects.values_list("name", flat=True)):
            raise Refused(_("There is already a season called %(name)s.") % {"name": name})
        rules = (options or PRESETS[preset]).as_json()
        season = Season.objects.create(
            name=name, slug=_free_slug(slug or name), preset=preset, options=rules, **fields
        )
        if by.user_id:
            season.organisers.add(by.user_id)
        write.log("add_season", season=season, after={"options": rules, **fields})
        return season


def _free_slug(name: str) -> str:
    stem = slugify(name.replace("ß", "ss"))[: MAX_LENGTH - 5] or "saison"
    taken = set(Season.objects.values_list("slug", flat=True))
    candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in candidates if slug not in taken)

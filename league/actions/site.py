from typing import Any

from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.texts import checked_name
from league.queries.base.site import site_settings

# An imprint names people, and the log never does.
_SWITCHES = ("guests_may_start", "may_be_indexed")


def change_site(*, name: str, by: Actor, **fields: Any) -> None:
    """`fields` are further ones of `SiteSettings`."""
    with writing(by) as write:
        write.require_seen(ChangeKind.CHANGE_SITE)
        site = site_settings()
        before = {switch: getattr(site, switch) for switch in _SWITCHES}
        set_fields(site, **fields, name=checked_name(name))
        site.save()
        write.log(
            ChangeKind.CHANGE_SITE,
            before=before,
            after={switch: getattr(site, switch) for switch in _SWITCHES},
        )

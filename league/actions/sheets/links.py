"""Who can open a sheet: its table link, its live link, and whether a friendly game is public.

None of this changes a result, so a closed season does not stand in the way.
"""

from django.utils.translation import gettext as _

from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Sheet
from league.models.keys import new_key


def replace_table_link(*, sheet: Sheet, by: Actor) -> None:
    _replace(sheet, "key", action=ChangeKind.REPLACE_TABLE_LINK, by=by)


def replace_live_link(*, sheet: Sheet, by: Actor) -> None:
    _replace(sheet, "watch_key", action=ChangeKind.REPLACE_LIVE_LINK, by=by)


def _replace(sheet: Sheet, key_field: str, *, action: ChangeKind, by: Actor) -> None:
    """Also the links of the games before a rematch, because each of them leads on to the next."""
    with writing(by) as write:
        link: Sheet | None = sheet
        while link is not None:
            Sheet.objects.filter(pk=link.pk).update(**{key_field: new_key()}, revision=write.revision)
            write.log(action, sheet=link)
            link = link.previous


def share_sheet(*, sheet: Sheet, shared: bool, by: Actor) -> None:
    if sheet.table_id is not None:
        raise Refused(_("A sheet of a season is public when its season is."))
    with writing(by) as write:
        if Sheet.objects.filter(pk=sheet.pk, shared=not shared).update(
            shared=shared, revision=write.revision
        ):
            write.log(
                ChangeKind.SHARE_SHEET, sheet=sheet, before={"shared": not shared}, after={"shared": shared}
            )

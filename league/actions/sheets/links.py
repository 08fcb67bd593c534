"""Who can open a sheet: its table link, its live link, and whether a friendly game is public.

None of this changes a result, so a closed season does not stand in the way.
"""

from django.utils.translation import gettext as _

from league.actions.sheets.card_keys import renew_card
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Sheet
from league.models.keys import new_key
from league.queries.sheets.record import read_again


def replace_table_link(*, sheet: Sheet, by: Actor) -> None:
    """Also the card of a drawn table, which would lead whoever has it to the new link."""
    with writing(by) as write:
        sheet = read_again(sheet)
        _replace(write, sheet, "key", ChangeKind.REPLACE_TABLE_LINK)
        if sheet.table and sheet.table.round.is_drawn:
            renew_card(write, sheet.table.round.match_day, sheet.table.number)


def replace_live_link(*, sheet: Sheet, by: Actor) -> None:
    with writing(by) as write:
        _replace(write, read_again(sheet), "watch_key", ChangeKind.REPLACE_LIVE_LINK)


def _replace(write: Write, sheet: Sheet, key_field: str, action: ChangeKind) -> None:
    """Also the links of the games before a rematch, because each of them leads on to the next."""
    write.require_seen(action, sheet=sheet)
    link: Sheet | None = sheet
    while link is not None:
        Sheet.objects.filter(pk=link.pk).update(**{key_field: new_key()}, revision=write.revision)
        write.log(action, sheet=link)
        link = link.previous


def share_sheet(*, sheet: Sheet, shared: bool, by: Actor) -> None:
    with writing(by) as write:
        sheet = read_again(sheet)
        if sheet.table_id is not None:
            raise Refused(_("A sheet of a season is public when its season is."))
        if sheet.shared != shared:
            Sheet.objects.filter(pk=sheet.pk).update(shared=shared, revision=write.revision)
            write.log(
                ChangeKind.SHARE_SHEET, sheet=sheet, before={"shared": not shared}, after={"shared": shared}
            )

"""What each action is called in the change log. A test finds an action that is missing here."""

from django.utils.translation import gettext_lazy as _

ACTION_LABELS = {
    # At the table
    "start_sheet": _("Sheet started"),
    "record_deal": _("Deal entered"),
    "undo_deal": _("Deal undone"),
    "table_leave": _("Player left the table"),
    "table_return": _("Player came back"),
    "table_end": _("Sheet ended early"),
    "table_resume": _("Sheet taken up again"),
    "table_confirm": _("Totals confirmed by the table"),
    # Corrections
    "correct_deal": _("Deal corrected"),
    "move_hand": _("Hand moved to another seat"),
    "insert_deal": _("Deal inserted"),
    "void_deal": _("Deal voided"),
    "restore_deal": _("Voided deal brought back"),
    "note_deal": _("Error noted, result stands"),
    "withdraw_note": _("Note withdrawn"),
    "replace_player": _("Player replaced"),
    "exchange_players": _("Two players exchanged"),
    "void_sheet": _("Sheet voided"),
    "restore_sheet": _("Voided sheet brought back"),
    "raise_objection": _("Objection raised"),
    "answer_objection": _("Objection answered"),
    # In the hall
    "enter_totals": _("Totals entered from paper"),
    "mend_totals": _("Totals corrected"),
    "withdraw_totals": _("Totals withdrawn"),
    "lock_sheet": _("Sheet locked"),
    "unlock_sheet": _("Sheet unlocked"),
    "close_round": _("Round closed"),
    "reopen_round": _("Round reopened"),
    # Match days
    "add_match_day": _("Match day added"),
    "change_match_day": _("Match day changed"),
    "remove_match_day": _("Match day removed"),
    "check_in": _("Player checked in"),
    "check_out": _("Player checked out"),
    "mark_attendance": _("Check-in changed"),
    "draw_round": _("Round drawn"),
    "discard_round": _("Draw taken back"),
    # Seasons and players
    "add_season": _("Season started"),
    "add_player": _("Player added"),
    "merge_players": _("Players merged"),
    "split_players": _("Merged players separated again"),
    "add_club": _("Club added"),
    "add_category": _("Category added"),
}


def action_label(action: str) -> str:
    """A log that came from a newer release may hold an action that this one does not know."""
    return str(ACTION_LABELS.get(action, action.replace("_", " ")))

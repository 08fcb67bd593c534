"""The texts of the scripts at the table, by the names that they ask for. A pair is singular and plural."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

Texts = dict[str, str | tuple[str, str]]


def pad_texts() -> Texts:
    return {
        "hosn": _("Hosn"),
        "feuer": _("Feuer"),
        "triple_means": _("3 alike, not aces"),
        "hosn_means": "31",
        "feuer_means": _("3 aces"),
        "enter_by": _("Enter by"),
        "values": pgettext("pad", "Values"),
        "cards": pgettext("pad", "Cards"),
        "payers": pgettext("pad", "Payers"),
        "sits_out": _("sits out"),
    }


def sheet_texts() -> Texts:
    """What both the table and the live link show."""
    return pad_texts() | {
        "deal": _("Deal"),
        "deal_number": _("Deal %(number)s"),
        "deal_of": _("Deal %(number)s of %(count)s"),
        "game_of": _("Game %(number)s of %(count)s"),
        "points_and_sum": _("this game | all %(count)s games"),
        "final_result": _("Final result"),
        "total": _("Total"),
        "points_short": pgettext("short for points", "pts"),
        "tokens": (_("one token"), _("%(count)s tokens")),
        "place": _("Place %(place)s"),
        "swimming": pgettext("seat", "swims"),
        "out": pgettext("seat", "out"),
        "has_left": pgettext("seat", "has left"),
        "from_deal": _("from deal %(number)s"),
        "deals": pgettext("seat", "deals"),
        "pays": pgettext("seat", "pays"),
        "knocks": pgettext("seat", "knocks"),
        "wins": (_("%(names)s wins!"), _("%(names)s share first place!")),
        "pay": (_("%(names)s pays."), _("%(names)s pay.")),
        "all_pay_but": _("Everyone but %(names)s pays."),
        "pay_and_swim": (_("%(names)s pays and swims."), _("%(names)s pay and swim.")),
        "go_out": (_("%(names)s is out."), _("%(names)s are out.")),
        "nobody_pays_again": _("Nobody pays. The same dealer deals again."),
        "best_hand": _("%(hand)s for %(names)s."),
        "knock_bonus": _("%(name)s knocked: +%(points)s."),
        "no_knock_bonus": _("%(name)s knocked in vain."),
        "filler": _("Filler, outside the ranking"),
        "did_not_play": _("did not play"),
        "rematch": _("Rematch"),
        "all_deals": _("All deals"),
        "no_deals": _("No deal has been played yet."),
        "waits": pgettext("deal", "waits"),
        "corrected": _("corrected"),
        "not_counted": _("not counted"),
        "token_legend": _("* knocked · underlined: paid"),
        "points_legend": _("* knocked · ? knocker unknown"),
        "voided": _("This sheet has been voided and does not count."),
        "confirmed": _("The table has confirmed this result."),
        "locked": _("This sheet is locked. Only an organiser can change it now."),
        "locked_title": _("Sheet locked"),
        "gone_title": _("This link is no longer valid"),
        "watch_offline": _("No connection. The page catches up by itself."),
    }


def table_texts() -> Texts:
    return sheet_texts() | _entry_texts() | _menu_texts() | _trouble_texts()


def _entry_texts() -> Texts:
    return {
        "save": _("Save"),
        "hand_of": _("What does %(name)s have?"),
        "cards_of": _("Three cards of %(name)s"),
        "tap_hand": _("Tap the hand, or “sits out”."),
        "tap_payers": _("Tap everyone who pays a token."),
        "places": pgettext("pad", "Places"),
        "the_places": _("The places"),
        "who_out_first": _("Who was out first?"),
        "who_out_next": _("Who was out next?"),
        "tie_hint": _("Out in the same deal? Tap both, then here."),
        "out_together": _("%(names)s out in the same deal? Tap here."),
        "cards_decide": _("The lower three of a kind pays."),
        "who_pays": _("Who pays?"),
        "nobody": _("Nobody"),
        "who_knocked": _("Who knocked?"),
        "anyone_knocked": _("Did anyone knock?"),
        "knocker_optional": _("Who knocked? (if you like)"),
        "unknown_knocker": pgettext("knocker", "unknown"),
        "same_as_last": _("The same as deal %(number)s!"),
        "hand_missing": _("Hand missing"),
        "check_knocker": _("Knocker?"),
        "check_hand": _("Check hand"),
        "all_sent": _("all sent"),
        "no_signal": _("no signal"),
        "deals_wait": (_("1 deal waits"), _("%(count)s deals wait")),
        "games_wait": (_("1 game waits"), _("%(count)s games wait")),
        "changes_wait": (_("1 change waits"), _("%(count)s changes wait")),
        "cannot_store": _("This phone cannot store anything. Keep the page open until all is sent."),
        "other_sheet": _("On an earlier sheet: %(waiting)s"),
        "confirm": _("Confirm the result"),
        "confirm_means": _("Read the result out. Once it is confirmed, only an organiser can change it."),
        "all_agree": _("Everyone agrees"),
        "goes_out_later": _(
            "All is kept on this phone, and goes out once there is a signal. Keep the page open."
        ),
        "on_to_game": _("On to game %(number)s"),
        "round_over": _("That was the last game of the round."),
        "needs_signal": _("This needs a connection. Try again in a moment; nothing is lost."),
        "where_next": _("Who sits where next?"),
        "resume": _("Play on after all"),
    }


def _menu_texts() -> Texts:
    return {
        "menu": _("Menu"),
        "close": pgettext("dialog", "Close"),
        "cancel": _("Cancel"),
        "later": _("Later"),
        "undo": _("Undo the last step"),
        "undo_short": pgettext("short", "Undo"),
        "undo_deal": _("Undo deal %(number)s"),
        "undo_places": _("Undo the places"),
        "undo_places_means": _("They return to the entry. Mend them there and save again."),
        "game_before": _("The game before"),
        "undo_step": _("Take back: %(step)s"),
        "strike_deal": _("Strike deal %(number)s"),
        "mend_deal": _("Correct deal %(number)s"),
        "tap_to_strike": _("A deal is there twice? Tap its number to strike it."),
        "undo_means": _("Its hands return to the entry. Mend them there and save again."),
        "undo_clears": _("What has been entered for the next deal is cleared."),
        "corrected_stays": _("This deal has been corrected, and can no longer be undone."),
        "correct_or_object": _("Correct or object"),
        "hand_over": _("Hand over to another phone"),
        "live_link": _("Let others follow"),
        "clear": _("Clear the entry"),
        "plays_after_all": _("plays after all"),
        "leaves": pgettext("seat", "leaves"),
        "is_back": pgettext("seat", "is back"),
        "end_early": _("End early"),
        "end_means": _("The sheet then counts as it stands. Until it is confirmed, you can still play on."),
        "end_drops_entry": _("The deal being entered is not saved. If it is to count, save it first."),
        "save_first": _("Save the deal first"),
        "leaves_after_saving": _(
            "%(name)s is in the deal being entered. Save it, or clear the entry; then tap “leaves”."
        ),
        "end_now": _("End now"),
        "table_rules": _("Rules at this table"),
        "save_file": _("Save as a file"),
        "set_aside": _("Deals that were given up"),
    }


def _trouble_texts() -> Texts:
    return {
        "warnings": _("Please note"),
        # These five must fit one line of the top bar: about 25 letters.
        "alert_held": _("Not sending: tap here"),
        "alert_behind": _("Already saved: tap here"),
        "alert_gone": _("Link no longer valid"),
        "alert_cannot_store": _("Phone cannot store!"),
        "alert_other_sheet": _("Earlier sheet not sent"),
        "on_this_phone": _("On this phone"),
        "already_saved": _("Already saved"),
        "differs": _("differs"),
        "entered_twice": _("Deal %(number)s was entered twice"),
        "game_entered_twice": _("This game was entered twice. Which is right?"),
        "deals_here": (_("This phone has one deal of it."), _("This phone has %(count)s deals of it.")),
        "deals_there": (_("One deal of it is already saved."), _("%(count)s deals of it are already saved.")),
        "unstarted_title": _("This game cannot be started"),
        "unstarted_means": _("The phone keeps trying. The menu leads back to the game before."),
        "others_title": _("This game is saved with other players"),
        "others_means": _("There it is played by %(names)s. Show the organiser what waits on this phone."),
        "one_or_two": _("Deal %(number)s: one deal or two?"),
        "which_is_right": _("One deal? Which is right?"),
        "keep_mine": _("This phone is right"),
        "keep_theirs": _("The saved one is right"),
        "one_deal": _("One deal?"),
        "counts_once": _("The same deal: it counts once"),
        "all_same": _("All %(count)s that look alike count once"),
        "which_was_first": _("Two deals? Which came first?"),
        "mine_first": _("The one on this phone"),
        "theirs_first": _("The saved one"),
        "all_mine_first": _("First all %(count)s on this phone"),
        "all_theirs_first": _("First all %(count)s saved ones"),
        "missing_there": (_("One deal is only on this phone"), _("%(count)s deals are only on this phone")),
        "missing_here": (
            _("One deal is missing on this phone"),
            _("%(count)s deals are missing on this phone"),
        ),
        "was_played": (_("It was played: it counts"), _("They were played: they count")),
        "was_not_played": (_("It does not count"), _("They do not count")),
        "later_ones_apart": _("The next deal only looks the same on both phones"),
        "other_order": _("The same deals, in another order"),
        "which_was_deal": _("Which was deal %(number)s?"),
        "look_alike": _("They are other deals that only look the same"),
        "saved_elsewhere": _("Is this deal %(number)s? Another phone has saved it"),
        "is_new_deal": _("No, this is a new deal"),
        "still_played": _("Did %(name)s still play deal %(number)s?"),
        "left_there": _("On the saved sheet, %(name)s has left before it."),
        "replaced_there": _("On the saved sheet, %(successor)s has taken the seat."),
        "yes_played": _("Yes, %(name)s played"),
        "no_had_left": _("No, had already left"),
        "no_successor": _("No, %(successor)s played"),
        "has_left_title": _("Has %(name)s left?"),
        "played_there": _("On this phone, yes. But on the saved sheet %(name)s plays up to deal %(number)s."),
        "left_after": _("Left after deal %(number)s"),
        "plays_on": _("Is still playing"),
        "played_on": _("Is the sheet over?"),
        "played_on_means": _("It was ended on this phone, but another has played on to deal %(number)s."),
        "will_have": (_("The sheet will have 1 deal"), _("The sheet will have %(count)s deals")),
        "sits_from": _("%(name)s from deal %(first)s"),
        "sits_from_to": _("%(name)s, deals %(first)s to %(last)s"),
        "never_sat": _("%(name)s does not play"),
        "lacks_hands": _(
            "%(name)s has no hand in deal %(numbers)s, and so sits out. If that is wrong, send it "
            "and add the hand in the menu, under corrections."
        ),
        "send_like_this": _("Send it like this"),
        "keep_like_this": _("That is right"),
        "answer_again": _("Answer again from the start"),
        "only_on_phone": _("So far only on this phone"),
        "give_up": _("Give up what waits"),
        "give_up_means": _("These deals will not count. You can still look them up under “All deals”."),
        "deal_refused": _("Deal %(number)s no longer fits"),
        "step_refused": _("No longer possible: %(step)s"),
        "leave_as_is": _("Leave it as it is"),
        "would_fit": _("This would fit"),
        "fit_means": _("In all waiting deals, whoever has no hand sits out, and whoever is out has no hand."),
        "count_fitted": _("Count it like this"),
        "drop_deal": _("Give up deal %(number)s"),
        "drop_the_rest": _("Give up deal %(number)s and those after it"),
        "ended_meanwhile": _("The sheet has been ended meanwhile"),
        "add_before_end": _("They were played before the end: add them"),
        "drop_after_end": _("They came after the end: give them up"),
        "not_in_result": _("What waits on this phone is not part of the result."),
        "friendly_confirmed": _(
            "Another phone has confirmed it. Whoever started it while signed in, or an admin, can unlock it "
            "under “Links and sharing”: the rest then goes out."
        ),
        "locked_means": (
            _("It was locked with one deal. Ask the organiser to unlock it: the rest then goes out."),
            _("It was locked with %(count)s deals. Ask the organiser to unlock it: the rest then goes out."),
        ),
        "gone_means": _(
            "Ask the organiser for the new table link and open it on this phone. "
            "Whatever waits then goes out by itself."
        ),
        "behind_title": _("Deal %(number)s is already saved"),
        "behind_means": _("Take it over, or finish your own entry: the two are then compared."),
        "catch_up": _("Take it over"),
    }

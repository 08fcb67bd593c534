"""The sentences and labels for what the rules decide, in the reader's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.rules.faults import Code, Fault
from league.rules.options import CHOICES, OptionError, Options, OptionValue, option_text
from league.wording.hosn import with_hosn_name

# By code and case. Each says how to mend the fault.
FAULT_SENTENCES = {
    (Code.UNREADABLE_HAND, ""): gettext_lazy(
        "“%(text)s” is not a hand. Enter three cards (HA HK H9) or a value (27)."
    ),
    (Code.UNREADABLE_HAND, "beside_payers"): gettext_lazy("Enter either the hands or who pays, not both."),
    (Code.UNKNOWN_CARD, ""): gettext_lazy("The %(deck)s-card deck has no %(card)s. Check the card."),
    (Code.DUPLICATE_CARD, ""): gettext_lazy("The card %(card)s is entered twice. Check both."),
    (Code.IMPOSSIBLE_VALUE, ""): gettext_lazy(
        "No three cards of the %(deck)s-card deck make %(value)s. Count the hand again."
    ),
    (Code.VALUE_MISMATCH, ""): gettext_lazy("%(called)s was called, but the cards make %(value)s."),
    (Code.TOO_MANY_ACES, ""): gettext_lazy(
        "These hands need %(aces)s aces, and there are only four. Check each 11, 21, Hosn and Feuer."
    ),
    (Code.MISSING_HAND, ""): gettext_lazy("The hand is missing. Enter it, or “-” for sitting out."),
    (Code.MISSING_HAND, "too_few"): gettext_lazy("At least two must play a deal."),
    (Code.MISSING_HAND, "payers_only"): gettext_lazy(
        "This sheet needs the hands. Who pays, or the places, are not enough here."
    ),
    (Code.PLAYER_OUT, ""): gettext_lazy("This player is out and gets no hand. Leave the seat empty."),
    (Code.PLAYER_OUT, "payer"): gettext_lazy("This player is not in the deal and cannot pay."),
    (Code.PLAYER_OUT, "no_seat"): gettext_lazy("There are %(hands)s hands, but only %(seats)s seats."),
    (Code.KNOCKER_MISSING, ""): gettext_lazy(
        "Nobody has a Hosn or Feuer, so someone knocked. Mark the knocker, or enter “unknown”."
    ),
    (Code.KNOCKER_INVALID, ""): gettext_lazy("The knocker is not in this deal. Mark someone who played."),
    (Code.KNOCKER_INVALID, "hosn"): gettext_lazy(
        "A Hosn is shown at once, never knocked on. Check the hand or the knocker."
    ),
    (Code.CARDS_NEEDED, ""): gettext_lazy(
        "The lower three of a kind pays, so please enter these three cards."
    ),
    (Code.PLACES_INVALID, ""): gettext_lazy(
        "Place %(place)s does not fit: by the others, it is place %(due)s. A tie is written as 1, 2, 2, 4."
    ),
    (Code.PLACES_INVALID, "count"): gettext_lazy(
        "There are %(places)s places for %(seats)s players. Give each player one."
    ),
    (Code.PLACES_INVALID, "points"): gettext_lazy("This sheet adds up points, so places are not enough."),
    (Code.PLACES_INVALID, "beside_hands"): gettext_lazy("Enter either the places or a deal, not both."),
    (Code.PLACES_INVALID, "has_deals"): gettext_lazy(
        "A game is entered deal by deal or as its places, not both. Take back the one or the other."
    ),
    (Code.SHEET_FINISHED, ""): gettext_lazy("This sheet is finished and takes no more deals."),
}

PRESET_LABELS = {
    "hosn-obe": gettext_lazy("Hosn obe (Austrian, for tokens)"),
    "hosenabe": gettext_lazy("Hosenabe (Swiss, for tokens)"),
    "schnauz": gettext_lazy("Schnauz (German, for tokens)"),
    "bezirkswertung": gettext_lazy("Bezirkswertung (for points)"),
}

OPTION_LABELS = {
    "scoring": gettext_lazy("Played for"),
    "deck": gettext_lazy("Cards in the deck"),
    "min_players": gettext_lazy("Fewest players"),
    "max_players": gettext_lazy("Most players"),
    "tokens": gettext_lazy("Tokens each"),
    "swimming": gettext_lazy("Swimming"),
    "feuer_value": gettext_lazy("Feuer (three aces) counts"),
    "feuer_rule": gettext_lazy("On Feuer"),
    "all_tied": gettext_lazy("If all hands are equal"),
    "replay_final_tie": gettext_lazy("Replay a tie of the last two"),
    "triple_tie": gettext_lazy("If several threes of a kind are lowest"),
    "knocker_tie": gettext_lazy("If the knocker ties for lowest"),
    "place_points": gettext_lazy("Points for the places in a game"),
    "knock_bonus": gettext_lazy("Points for knocking"),
    "knock_bonus_if": gettext_lazy("The knocker gets them"),
    "deals": gettext_lazy("Deals on the sheet"),
    "faces": gettext_lazy("Card faces"),
    "direction": gettext_lazy("Direction of play"),
    "passing": gettext_lazy("Passing"),
    "hosn_name": gettext_lazy("31 is called"),
}

_VALUE_LABELS = {
    ("scoring", "tokens"): pgettext_lazy("played for", "tokens"),
    ("scoring", "points"): pgettext_lazy("played for", "points"),
    ("feuer_rule", "all_pay"): gettext_lazy("everyone else pays"),
    ("feuer_rule", "hosn_is_safe"): gettext_lazy("everyone without a Hosn pays"),
    ("feuer_rule", "hosn_cancels"): gettext_lazy("a Hosn cancels it"),
    ("feuer_rule", "plain"): gettext_lazy("only the lowest hand pays"),
    ("all_tied", "all_pay"): gettext_lazy("all pay"),
    ("all_tied", "nobody_pays"): gettext_lazy("nobody pays"),
    ("triple_tie", "equal"): gettext_lazy("they are equal"),
    ("triple_tie", "higher_wins"): gettext_lazy("the lowest rank pays"),
    ("knocker_tie", "like_others"): gettext_lazy("all who are tied pay"),
    ("knocker_tie", "pays_alone"): gettext_lazy("only the knocker pays"),
    ("knocker_tie", "is_safe"): gettext_lazy("only the others pay"),
    ("hosn_name", "hosn"): "Hosn",
    ("hosn_name", "schnauz"): "Schnauz",
    ("knock_bonus_if", "always"): gettext_lazy("always"),
    ("knock_bonus_if", "not_lowest"): gettext_lazy("if some hand is lower"),
    ("knock_bonus_if", "highest"): gettext_lazy("if no hand is higher"),
    ("faces", "austrian"): gettext_lazy("Austrian"),
    ("faces", "swiss"): gettext_lazy("Swiss"),
    ("faces", "french"): gettext_lazy("French"),
    ("direction", "clockwise"): gettext_lazy("clockwise"),
    ("direction", "anticlockwise"): gettext_lazy("anticlockwise"),
    ("passing", "allowed"): gettext_lazy("allowed"),
    ("passing", "once"): gettext_lazy("once a deal"),
    ("passing", "not_allowed"): gettext_lazy("not allowed"),
}


def fault_sentence(fault: Fault, options: Options | None = None) -> str:
    return with_hosn_name(FAULT_SENTENCES[fault.code, fault.case], options) % fault.facts


def option_value_label(name: str, value: OptionValue | Sequence[float] | None) -> str:
    if name == "place_points":
        return option_text(value).replace(".5", "½") if value else _("1 for each opponent outlasted")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, str):
        return str(_VALUE_LABELS[name, value])
    return str(value).replace(".5", "½")


def option_error_sentence(error: OptionError, label: object = None) -> str:
    # `repr` shows control characters as text.
    facts = {"name": label or repr(error.name)[1:-1][:40], "value": repr(str(error.value))[1:-1][:40]}
    if error.name == "place_points":
        return _(
            "Write the points for 2 to 11 places, first place first, such as 4 3 2 1. They may not rise."
        )
    if not error.allowed:
        return _("There is no option “%(name)s”. The options are: %(allowed)s.") % {
            **facts,
            "allowed": ", ".join(CHOICES),
        }
    return _("“%(value)s” is not possible for %(name)s. Possible: %(allowed)s.") % {
        **facts,
        "allowed": _listed(error.allowed),
    }


def _listed(values: Sequence[OptionValue]) -> str:
    if isinstance(values, range):
        return f"{values[0]}–{values[-1]}"
    return ", ".join(str(value).lower() for value in values)

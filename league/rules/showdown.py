"""What one deal's hands decide: who pays, and the knocker's bonus."""

from collections.abc import Mapping

from league.rules.hands import Hand, Kind
from league.rules.options import Options
from league.rules.sheet import Knocker


def who_pays(hands: Mapping[int, Hand], options: Options) -> tuple[int, ...]:
    """The seats that lose by these hands. Whether that would end the game for all is not asked here."""
    if len(hands) < 2:
        return ()
    kinds = {hand.kind for hand in hands.values()}
    cancelled = options.feuer_rule == "hosn_cancels" and Kind.HOSN in kinds
    if Kind.FEUER in kinds and options.feuer_rule != "plain" and not cancelled:
        safe = {Kind.FEUER, Kind.HOSN} if options.feuer_rule == "hosn_is_safe" else {Kind.FEUER}
        return tuple(seat for seat, hand in hands.items() if hand.kind not in safe)

    lowest = min(hand.halves for hand in hands.values())
    losers = tuple(seat for seat, hand in hands.items() if hand.halves == lowest)
    all_tied = len(losers) == len(hands)
    tied_final = len(hands) == 2 and options.replay_final_tie
    if all_tied and (options.all_tied == "nobody_pays" or tied_final):
        return ()
    return losers


def knock_bonus(hands: Mapping[int, Hand], knocker: Knocker, options: Options) -> int:
    """In half points."""
    if not isinstance(knocker, int) or knocker not in hands:
        return 0
    own = hands[knocker].halves
    if options.knock_bonus_if == "not_lowest" and not any(hand.halves < own for hand in hands.values()):
        return 0
    if options.knock_bonus_if == "highest" and any(hand.halves > own for hand in hands.values()):
        return 0
    return 2 * options.knock_bonus

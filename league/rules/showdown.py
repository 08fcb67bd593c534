"""What one deal's hands decide: who pays, and the knocker's bonus."""

from collections.abc import Mapping

from league.rules.cards import ACE, RANKS, rank_of
from league.rules.hands import TRIPLE_HALVES, Hand, Kind
from league.rules.options import Options
from league.rules.sheet import Knocker


def who_pays(hands: Mapping[int, Hand], options: Options, knocker: Knocker = None) -> tuple[int, ...]:
    """The seats that lose by these hands. Whether that would end the game for all is not asked here."""
    if len(hands) < 2:
        return ()
    if _feuer_decides(hands, options):
        safe = {Kind.FEUER, Kind.HOSN} if options.feuer_rule == "hosn_is_safe" else {Kind.FEUER}
        return tuple(seat for seat, hand in hands.items() if hand.kind not in safe)

    losers = _lowest(hands)
    if len(losers) == 1:
        return losers
    triples = tied_triples(hands, options)
    # A correction can leave triples without their cards lowest. They are then equal.
    if triples and None not in triples.values():
        return (min(triples, key=lambda seat: RANKS.index(triples[seat] or "")),)
    if knocker in losers and options.knocker_tie != "like_others":
        pays_alone = options.knocker_tie == "pays_alone"
        return tuple(seat for seat in losers if (seat == knocker) == pays_alone)
    tied_final = len(hands) == 2 and options.replay_final_tie
    if len(losers) == len(hands) and (options.all_tied == "nobody_pays" or tied_final):
        return ()
    return losers


def tied_triples(hands: Mapping[int, Hand], options: Options) -> dict[int, str | None]:
    """Where the lower triple is to pay, each tied seat's rank: None for a bare 30½."""
    if not (hands and options.has_tokens and options.triple_tie == "higher_wins"):
        return {}
    losers = _lowest(hands)
    if len(losers) < 2 or hands[losers[0]].halves != TRIPLE_HALVES or _feuer_decides(hands, options):
        return {}
    return {seat: _rank_of_triple(hands[seat]) for seat in losers}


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


def _feuer_decides(hands: Mapping[int, Hand], options: Options) -> bool:
    kinds = {hand.kind for hand in hands.values()}
    cancelled = options.feuer_rule == "hosn_cancels" and Kind.HOSN in kinds
    return Kind.FEUER in kinds and options.feuer_rule != "plain" and not cancelled


def _lowest(hands: Mapping[int, Hand]) -> tuple[int, ...]:
    lowest = min(hand.halves for hand in hands.values())
    return tuple(seat for seat, hand in hands.items() if hand.halves == lowest)


def _rank_of_triple(hand: Hand) -> str | None:
    if hand.kind is Kind.FEUER:
        return ACE
    return rank_of(hand.cards[0]) if hand.cards else None

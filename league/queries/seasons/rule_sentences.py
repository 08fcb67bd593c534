"""A rule set and a season's counting in plain sentences, in the reader's language."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Season
from league.queries.seasons.stage_sentences import place_points_sentence, plans_of, stage_sentences
from league.rules.halves import as_text
from league.rules.options import PRESETS, Options
from league.wording.hosn import with_hosn_name
from league.wording.rules import option_value_label

TIE_BREAK_LABELS = {
    "best_sheet": gettext_lazy("the best sheet"),
    "most_hosn": gettext_lazy("the most Hosn"),
    "most_knocks": gettext_lazy("the most knocks"),
}
_PASSING = {
    "allowed": gettext_lazy("Passing is allowed."),
    "once": gettext_lazy("Each player may pass once a deal."),
    "not_allowed": gettext_lazy("Passing is not allowed."),
}
_FEUER = {
    "all_pay": gettext_lazy("On Feuer, everyone else pays."),
    "hosn_is_safe": gettext_lazy("On Feuer, everyone else pays who has no Hosn."),
    "hosn_cancels": gettext_lazy(
        "On Feuer, everyone else pays, unless someone has a Hosn: then only the lowest hand pays."
    ),
    "plain": gettext_lazy("Feuer is only a value: the lowest hand pays, as always."),
}
_KNOCKER_TIE = {
    "pays_alone": gettext_lazy("If the knocker shares the lowest hand, only the knocker pays."),
    "is_safe": gettext_lazy("If the knocker shares the lowest hand, only the others pay."),
}
_KNOCK = {
    "always": gettext_lazy("The knocker gets the bonus even with the lowest hand."),
    "not_lowest": gettext_lazy("The knocker gets the bonus only if some hand is lower."),
    "highest": gettext_lazy("The knocker gets the bonus only if no hand is higher."),
}


class Sentence(NamedTuple):
    """`our_reading` fills a gap in the published rules, and a `house_rule` departs from the rule set."""

    text: str
    our_reading: bool = False
    house_rule: bool = False


class Section(NamedTuple):
    title: str
    sentences: list[Sentence]


class _Rules(NamedTuple):
    preset: str
    options: Options

    def say(self, text: object, *about: str, ours: bool = False) -> Sentence:
        """`about` are the options that the sentence states."""
        changed = any(getattr(self.options, name) != getattr(PRESETS[self.preset], name) for name in about)
        return Sentence(with_hosn_name(text, self.options), ours and not changed, changed)


def season_sections(season: Season) -> list[Section]:
    rules = rule_sections(season.preset, season.rules, player_limits=not season.is_tournament)
    return [counting_section(season), *rules]


def rule_sections(preset: str, options: Options, *, player_limits: bool = True) -> list[Section]:
    """A tournament's stages set the size of its tables, so it goes without `player_limits`."""
    rules = _Rules(preset, options)
    if options.has_tokens:
        scoring = Section(_("Playing for tokens"), [*_tokens(rules), *_knocking(rules)])
    else:
        scoring = Section(_("Playing for points"), [*_points(rules), *_knocking(rules)])
    return [
        Section(_("Table and cards"), [*([_players(rules)] if player_limits else []), *_table(rules)]),
        scoring,
    ]


def counting_section(season: Season) -> Section:
    """The season need not be saved."""
    if season.is_tournament:
        stages = stage_sentences(plans_of(season), season.rules)
        ranking = [Sentence(text, ours) for text, ours in _ranking(season)]
        return Section(_("How the evening goes"), [*map(Sentence, stages), *ranking])
    return Section(_("How the season counts"), [Sentence(text, ours) for text, ours in _counting(season)])


def _players(rules: _Rules) -> Sentence:
    options = rules.options
    limits = {"fewest": options.min_players, "most": options.max_players}
    if options.min_players == options.max_players:
        players = _("%(most)s play at a table.") % limits
    else:
        players = _("%(fewest)s to %(most)s play at a table.") % limits
    return rules.say(players, "min_players", "max_players", ours=rules.preset == "hosn-obe")


def _table(rules: _Rules) -> Iterator[Sentence]:
    options, say = rules.options, rules.say
    deck = {"deck": options.deck, "direction": option_value_label("direction", options.direction)}
    yield say(_("The deck has %(deck)s cards, and play goes %(direction)s.") % deck, "deck", "direction")
    yield say(_PASSING[options.passing], "passing")
    yield say(_("A hand counts its highest sum within one suit. Three of a rank count 30½, a Hosn 31."))
    feuer = _("Feuer (three aces) counts %(value)s.") % {"value": as_text(options.feuer_halves)}
    yield say(feuer, "feuer_value")


def _tokens(rules: _Rules) -> Iterator[Sentence]:
    options, say = rules.options, rules.say
    start = ngettext(
        "Everyone starts with %(count)s token.", "Everyone starts with %(count)s tokens.", options.tokens
    )
    yield say(start % {"count": options.tokens}, "scoring", "tokens")
    yield say(_("The lowest hand pays a token. If several share it, they all pay."))
    if options.triple_tie == "higher_wins":
        yield say(_("Of several threes of a kind, only the one of the lowest rank pays."), "triple_tie")
    if options.knocker_tie != "like_others":
        yield say(_KNOCKER_TIE[options.knocker_tie], "knocker_tie")
    if options.all_tied == "all_pay":
        tied = _("If all hands are equal, all pay.")
    else:
        tied = _("If all hands are equal, nobody pays.")
    yield say(tied, "all_tied", ours=True)
    if options.replay_final_tie:
        yield say(_("If the last two tie, nobody pays and the deal is played again."), "replay_final_tie")
    yield say(_FEUER[options.feuer_rule], "feuer_rule", ours=options.feuer_rule == "hosn_is_safe")
    if options.feuer_rule != "plain":
        yield say(_("Whoever holds Feuer does not pay when the others pay for it."), ours=True)
    if options.swimming:
        out = _("Who pays the last token is swimming, and is out on having to pay again.")
    else:
        out = _("Who pays the last token is out.")
    yield say(out, "swimming")
    yield say(_("If the payment would put everyone out, nobody pays."), ours=True)
    yield say(_("After a deal in which nobody paid, the same dealer deals again."), ours=True)
    yield say(_("The last one in wins."))
    yield from _game_points(rules)


def _game_points(rules: _Rules) -> Iterator[Sentence]:
    if not rules.options.place_points:
        yield rules.say(
            _(
                "A game gives 1 point for each opponent outlasted, "
                "and ½ for each who went out in the same deal."
            ),
            ours=True,
        )
        return
    yield rules.say(place_points_sentence(rules.options), "place_points")
    yield rules.say(
        _(
            "At a larger or smaller table, first and last get the same as ever, and the others are spread "
            "between them. Players who share a place share its points."
        ),
        ours=True,
    )


def _points(rules: _Rules) -> Iterator[Sentence]:
    adding = _("Each deal adds the value of each player's hand to their total. Nobody pays or goes out.")
    yield rules.say(adding, "scoring", ours=True)
    yield rules.say(_("Points and games belong to whoever sat in the seat for that deal."), ours=True)


def _knocking(rules: _Rules) -> Iterator[Sentence]:
    bonus = rules.options.knock_bonus
    if not bonus:
        yield rules.say(_("Knocking earns no points."), "knock_bonus")
        return
    earns = ngettext("Knocking earns %(count)s extra point.", "Knocking earns %(count)s extra points.", bonus)
    yield rules.say(earns % {"count": bonus}, "knock_bonus")
    yield rules.say(_KNOCK[rules.options.knock_bonus_if], "knock_bonus_if", ours=True)


def _counting(season: Season) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it is our reading. What only a league can decide is neither."""
    scheme, games = season.scheme, {"count": season.game_limit}
    if season.rules.has_tokens:
        yield _("One finished token game counts as one game."), True
    else:
        yield _("One deal counts as one game."), True
    if scheme.per_day:
        yield _("On each match day, each player's first %(count)s games count.") % games, True
        yield from ((text, True) for text in _match_days(season))
    else:
        yield (
            _("Each player's first %(count)s games of the season count, on one evening or on many.") % games,
            True,
        )
    yield (
        _("Later games stay on the sheet without counting, so whoever is done can still fill a table."),
        True,
    )
    yield _("A match day's own ranking counts all of its games."), True
    yield from _ranking(season)


def _ranking(season: Season) -> Iterator[tuple[str, bool]]:
    if season.tie_breaks:
        order = ", ".join(with_hosn_name(TIE_BREAK_LABELS[name], season.rules) for name in season.tie_breaks)
        yield _("Equal totals are decided by, in this order: %(tie_breaks)s.") % {"tie_breaks": order}, True
    else:
        yield _("Equal totals share a rank."), True
    if season.is_tournament:
        yield _("Where a tie matters, the organiser settles it by a play-off or a lot."), True
    yield _("A penalty or bonus is a line of its own with a reason, and is no game."), True
    club = ngettext(
        "The club ranking counts each club's best player.",
        "The club ranking adds each club's best %(count)s players.",
        season.club_best,
    )
    yield club % {"count": season.club_best}, False


def _match_days(season: Season) -> Iterator[str]:
    if season.place_halves:
        points = " – ".join(map(as_text, season.place_halves))
        yield _("A match day gives points by place: %(points)s. Later places get none.") % {"points": points}
    else:
        yield _("A match day is worth the points scored on it.")
    if season.best_days:
        best = ngettext(
            "The season counts each player's best match day.",
            "The season adds each player's best %(count)s match days.",
            season.best_days,
        )
        yield best % {"count": season.best_days}
    else:
        yield _("The season adds all match days.")

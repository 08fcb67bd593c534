"""Asks whom a typed name means, where the roster cannot know."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.basics.names import MAX_LENGTH, same_key, tidy_name
from league.models import Player
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import MOST_CANDIDATES, Roster

# With an addition in brackets.
MAX_TYPED = MAX_LENGTH + 43
NEW = "new"


def with_club(player: Player) -> str:
    return f"{player.full_name}, {player.club}" if player.club else player.full_name


def answer_for(text: str, player: Player | None) -> str:
    """An answer holds the name that it was given for, and so lapses when that name is changed."""
    return f"{player.pk if player else NEW}:{same_key(text)}"


class _Answers(forms.RadioSelect):
    def use_required_attribute(self, initial: Any) -> bool:
        """Mending the name is an answer too, so the browser must not insist on one of these."""
        return False


class TypedName:
    """The name that was sent in a form's `field`. In doubt, the form gets a question below it, unanswered.

    `confirm_new` asks about a name that nobody has, too. With `guest`, look-alikes raise no doubt.
    A player who was `picked` on the page before is not asked about while the field holds their name.
    """

    def __init__(
        self,
        form: forms.BaseForm,
        field: str,
        roster: Roster,
        *,
        confirm_new: bool = False,
        guest: bool = False,
        picked: object = None,
    ) -> None:
        self.form, self.field = form, f"{field}_is"
        self.text = tidy_name(str(form.data.get(form.add_prefix(field), "")))[:MAX_TYPED]
        self.sure, candidates = roster.meaning(self.text)
        if isinstance(picked, Player) and same_key(picked.full_name) == same_key(self.text):
            self.sure = picked
        self.answers: dict[str, Player | None] = {}
        if self.sure or not self.text or (guest and not roster.bearers(self.text)):
            return
        if confirm_new:
            candidates = candidates or roster.search(self.text)[:MOST_CANDIDATES]
        if candidates or confirm_new:
            self._ask(candidates, taken=bool(roster.named(self.text)), guest=guest)
            order = [name for name in form.fields if name != self.field]
            form.order_fields([*order[: order.index(field) + 1], self.field])

    @property
    def question(self) -> forms.BoundField | None:
        return self.form[self.field] if self.answers else None

    def meant(self) -> Player | Newcomer | None:
        """Nobody while the field is empty or the question is open."""
        answer = str(self.form.data.get(self.form.add_prefix(self.field)))
        if not self.text or (self.answers and answer not in self.answers):
            return None
        return self.sure or self.answers.get(answer) or Newcomer.typed(self.text)

    def _ask(self, candidates: list[Player], *, taken: bool, guest: bool) -> None:
        offered: list[Player | None] = [*candidates] if taken else [*candidates, None]
        self.answers = {answer_for(self.text, player): player for player in offered}
        new = (_("A guest called “%(name)s”") if guest else _("A new player called “%(name)s”")) % {
            "name": self.text
        }
        choose = _("Please choose, or mend the name.")
        self.form.fields[self.field] = forms.ChoiceField(
            label=_("Who is “%(name)s”?") % {"name": self.text},
            help_text=_("For someone else of this name, add a word in brackets, such as a village.") * taken,
            choices=[(answer, with_club(one) if one else new) for answer, one in self.answers.items()],
            widget=_Answers,
            error_messages={"required": choose, "invalid_choice": choose},
        )

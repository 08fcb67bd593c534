"""Checking people in under the names that get typed, and merging the entries that are one person."""

from django.urls import reverse

from tests.evenings.organiser import choice_for
from tests.evenings.steps.registry import LEAGUE, step


class Arrival:
    """With `doubles`, the organiser does not know a member by the misspelt name, and adds a new player."""

    def __init__(self, person, dice):
        is_misspelt = person.misspelt and person.listed_as == person.name and dice.random() < 0.5
        self.person, self.typed = person, person.misspelt if is_misspelt else person.listed_as or str(person)
        self.doubles, self.is_new = is_misspelt and dice.random() < 0.3, not person.listed_as

    def __str__(self):
        return str(self.person) + ("" if self.typed == str(self.person) else f", typed “{self.typed}”,")

    def answers(self, form, field):
        known = choice_for(form, field, self.person.listed_as)
        if known and (form.value(field) == known or not self.doubles):
            return {field: known}
        new = [value for value in form.choices(field).values() if value.startswith("new")]
        if new and (self.doubles or not self.person.listed_as):
            self.is_new = True
            return {field: new[0]}
        return {}

    def is_listed(self, evening):
        person = self.person
        if self.is_new:
            evening.tally["Names", "listed twice" if person.listed_as else "new"] += 1
            person.listed_as = self.typed
        evening.tally["Names", "misspelt"] += self.typed == person.misspelt
        evening.tally["Names", "namesake"] += bool(person.addition)
        return person

    def has_come(self, evening):
        if self.person not in evening.here:
            evening.here.append(self.person)
        evening.seated.add(self.person)
        return self.is_listed(evening)


def paste_list(evening, people, dice):
    """A namesake is on the list without an addition, and gets it only if the page asks."""
    arrivals = [Arrival(person, dice) for person in people]
    lines = [
        f"{one.person.name if one.person.addition else one.typed}; {one.person.club}" for one in arrivals
    ]
    evening.story.append(f"Pasted: {' | '.join(lines)}")
    page = evening.organiser.open("check_in_paste", evening.site.day.pk)
    page = page.form("text").type({"text": "\n".join(lines)}).send()

    def truth(form):
        answers = {}
        for number, arrival in enumerate(arrivals):
            answers |= arrival.answers(form, f"{number}-who")
            if arrival.person.addition and form.value(f"{number}-who") in ("", "new"):
                form.type({f"{number}-name": arrival.typed})
        return answers

    evening.organiser.fill_in(page, "confirm", truth=truth, confirm="")
    for arrival in arrivals:
        arrival.has_come(evening)


@step(0.5, LEAGUE)
def checks_in(evening, table, dice):
    """Enter takes the player whom the page marks as meant. Otherwise the organiser has to choose."""
    if not (
        absent := [person for person in evening.people if person not in [*evening.here, *evening.seated]]
    ):
        return None
    arrival = Arrival(person := dice.choice(absent), dice)
    page = evening.organiser.open("check_in_search", evening.site.day.pk, q=arrival.typed)
    found = page.tree.xpath("//button[@class='meant']/@value") or page.tree.xpath(
        "//button[b=$name]/@value", name=person.listed_as
    )
    if found:
        page.form("player").send(player=found[0])
    else:
        evening.organiser.fill_in(page, "club", {"club": person.club})
    evening.here.append(arrival.is_listed(evening))
    evening.backup = None
    return f"{arrival} comes for the next round"


def _listed_twice(evening):
    return [person for person in evening.people if person.listed_as not in ("", str(person))]


def _merge(evening, person):
    page = evening.organiser.browser.open(
        reverse("merge_players", args=[evening.site.player_id(person.name)])
    )
    other = choice_for(page.form("other"), "other", person.listed_as)
    evening.organiser.fill_in(page, "other", {"other": other, "reason": "One person"}, step="preview")
    evening.tally["Names", "merged"] += 1
    twin, person.listed_as, evening.backup = person.listed_as, person.name, None
    person.was_listed_as.append(twin)
    return f"“{twin}” is {person}"


@step(1, LEAGUE)
def merge(evening, table, dice):
    if not (twice := _listed_twice(evening)):
        return None
    told = _merge(evening, dice.choice(twice))
    for each in evening.tables:
        each.poll()
    return told


def merge_all(evening):
    for person in _listed_twice(evening):
        _merge(evening, person)

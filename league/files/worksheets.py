"""Proposes which worksheets of totals to take, so that nobody counts twice."""

import re

from league.files.list_choices import Use
from league.files.list_columns import is_category
from league.files.lists import Listing
from league.files.totals import points_by_name

_OVERALL = re.compile(r"(?i)gesamt|summe|übersicht|endstand|jahres|total|overall")


def proposed_uses(listings: list[Listing]) -> list[Use]:
    sums = [{} if one.problems else points_by_name(one) for one in listings]
    names = [one.page.name for one in listings]
    uses = [Use.TAKE] * len(listings)

    def others(own: int) -> list[int]:
        sharing = (
            one for one, use in enumerate(uses) if use is Use.TAKE and sums[one].keys() & sums[own].keys()
        )
        return [one for one in sharing if one != own]

    def repeats(own: int, other: int) -> bool:
        if is_category(names[own]) and not is_category(names[other]):
            return True
        # Two rounds of a small tournament can end alike.
        are_rounds = all(re.search(r"\d", names[one]) and not is_category(names[one]) for one in (own, other))
        return not are_rounds and _mostly_equal(sums[own], sums[other]) and len(sums[own]) <= len(sums[other])

    for own in sorted(range(len(uses)), key=lambda one: (not is_category(names[one]), -one)):
        if any(repeats(own, other) for other in others(own)):
            uses[own] = Use.CATEGORY if is_category(names[own]) else Use.SKIP
    for own, name in enumerate(names):
        parts = [one for one in others(own) if not _OVERALL.search(names[one])]
        added = {key: sum(sums[one].get(key, 0) for one in parts) for key in sums[own]}
        if uses[own] is Use.TAKE and (
            _OVERALL.search(name) or (parts[1:] and _mostly_equal(sums[own], added))
        ):
            for one in parts:
                uses[one] = Use.SKIP
    return uses


def _mostly_equal(some: dict[str, int], others: dict[str, int]) -> bool:
    return 2 * sum(others.get(key) == halves for key, halves in some.items()) > len(some)

"""Keeps what was chosen about a list for the next one with those headings. Part of an import."""

from collections.abc import Iterable

from league.files.list_choices import headings_digest
from league.files.list_header import header_rows, joined
from league.files.lists import Listing, find_listing
from league.models import ListLayout


def remember_choices(listings: Iterable[Listing]) -> None:
    """Only roles that differ from the proposal, so that a round which is empty today is read next time."""
    for listing in listings:
        header, choices = joined(header_rows(listing.page)), listing.choices
        is_chosen = choices.columns or choices.games or choices.use or choices.last_name_first is not None
        if not (header.filled and is_chosen):
            continue
        layout = ListLayout.objects.get_or_create(headings=headings_digest(header))[0]
        layout.uses.pop(listing.page.name, None)
        if listing.use is not listing.proposed_use:
            layout.uses[listing.page.name] = listing.use
        if listing.is_taken:
            proposed = find_listing(listing.page).roles
            layout.roles = [
                role if role is not usual else ""
                for role, usual in zip(listing.roles, proposed, strict=False)
            ]
            layout.games, layout.last_name_first = choices.games, choices.last_name_first
        layout.save()

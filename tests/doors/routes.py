"""Every route that the site has, found in its URL configuration."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, reverse


@dataclass(frozen=True)
class Route:
    name: str
    arguments: tuple[str, ...]

    def __str__(self):
        return self.name

    def path(self, values):
        return reverse(self.name, args=[values[argument] for argument in self.arguments])


def all_routes(patterns=None, namespace="", arguments=()):
    """A route without a name is called by its pattern, so that no rule fits it."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        inherited = (*arguments, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from all_routes(entry.url_patterns, inner, inherited)
        else:
            name = f"{namespace}{entry.name or entry.pattern}"
            # The regulars' key is not a sheet's, so it needs another value.
            own = ("regulars_key" if one == "key" and "regulars" in name else one for one in inherited)
            yield Route(name, tuple(own))


def site_routes():
    return [route for route in all_routes() if not route.name.startswith("admin:")]


def admin_routes():
    """Those without a name only redirect, and are inside the admin's own door like the rest."""
    return [route for route in all_routes() if re.fullmatch(r"admin:\w+", route.name)]

"""What 31 is called. Every text says "Hosn", in German without an article, so that another name fits in."""

import re

from league.rules.options import Options

# "Hosn obe" is the game.
_HOSN = re.compile(r"\bHosn\b(?! obe)")


def with_hosn_name(text: object, options: Options | None) -> str:
    """Only for the product's own texts: a player or a club may be called Hosn too."""
    return _HOSN.sub(options.hosn_name.capitalize(), str(text)) if options else str(text)

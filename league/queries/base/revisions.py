"""A season's own revision, which stands while only other seasons and friendly sheets are written."""

from typing import NamedTuple

from django.db import connection

from league.models import Revision, Season, SeasonRevision

# Plain SQL, because it is all that the database is asked for an unchanged page.
_OF_SEASON = f"""
    SELECT site.history, site.last_site_wide, own.number, season.published
    FROM {Revision._meta.db_table} site, {Season._meta.db_table} season
    LEFT JOIN {SeasonRevision._meta.db_table} own ON own.season_id = season.id
    WHERE season.slug = %s
"""


class LastWrite(NamedTuple):
    """`number` is the site's revision at that write. `history` is empty if nothing may be cached."""

    history: str = ""
    number: int = 0
    published: bool = False


def season_revision(slug: str) -> LastWrite:
    """The last write that may have changed the season. Read this before the data that it stands for."""
    with connection.cursor() as cursor:
        cursor.execute(_OF_SEASON, [slug])
        history, site_wide, own, published = cursor.fetchone() or ("", 0, 0, False)
    return LastWrite(history, max(site_wide, own or 0), bool(published))

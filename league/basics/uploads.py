"""Keeps uploaded files between their preview and their import, in the cache `uploads` of the settings."""

import re
from secrets import token_hex

from django.core.cache import caches

Files = list[tuple[str, bytes]]


def keep_upload(files: Files, owner: str) -> str | None:
    """Returns the upload's id, or None if the database could not store it."""
    upload_id = token_hex(16)
    return upload_id if caches["uploads"].add(upload_id, {owner: files}) else None


def kept_upload(upload_id: str, owner: str) -> Files | None:
    if not re.fullmatch(r"[0-9a-f]{32}", upload_id):
        return None
    files: Files | None = caches["uploads"].get(upload_id, {}).get(owner)
    return files


def drop_upload(upload_id: str) -> None:
    caches["uploads"].delete(upload_id)


def drop_all_uploads() -> None:
    caches["uploads"].clear()

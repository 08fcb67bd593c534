"""Keeps uploaded files between their preview and their import.

Each upload is a row in the table of sessions: every server process can read it, no backup holds it, and it
expires by itself. It is not the user's own session, which every request would have to load.
"""

from base64 import b64decode, b64encode

from django.contrib.sessions.backends.db import SessionStore

KEPT_SECONDS = 6 * 60 * 60

Files = list[tuple[str, bytes]]


def keep_upload(files: Files, owner: str) -> str:
    SessionStore.clear_expired()
    store = SessionStore()
    store["upload"] = {"owner": owner, "files": [(name, b64encode(data).decode()) for name, data in files]}
    store.set_expiry(KEPT_SECONDS)
    store.create()
    return str(store.session_key)


def kept_upload(upload_id: str, owner: str) -> Files | None:
    upload = SessionStore(upload_id).get("upload")
    if upload is None or upload["owner"] != owner:
        return None
    return [(name, b64decode(data)) for name, data in upload["files"]]


def drop_upload(upload_id: str) -> None:
    SessionStore().delete(upload_id)

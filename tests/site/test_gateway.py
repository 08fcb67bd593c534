"""What only the real server does: large uploads, answers in parts, and files."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from league.models import Sheet
from tests.factories import SeasonFactory, UserFactory
from tests.servers import Server
from tests.transfer.imports import sheet_text
from tracker.gateway import IN_MEMORY

TOKEN = "t" * 32


@pytest.fixture
def as_admin(client, shared_site):
    client.force_login(UserFactory(admin=True))
    cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={TOKEN}"
    with Server(shared_site) as server:

        def request(method, path, form=None, **headers):
            body = form and encode_multipart(BOUNDARY, form)
            headers |= {"Cookie": cookies, "X_CSRFToken": TOKEN, "Content_Type": MULTIPART_CONTENT}
            return server.request(method, path, body, **headers)

        yield request


def test_large_upload_is_imported_with_its_progress(as_admin):
    files = {
        "files": SimpleUploadedFile("liste.csv", sheet_text("28*,20,19,27,30").encode()),
        "ballast": SimpleUploadedFile("ballast", bytes(2 * IN_MEMORY)),
    }
    preview = as_admin("POST", reverse("import_files", args=[SeasonFactory().slug]), files).headers[
        "Location"
    ]

    answer = as_admin("POST", preview, {"date": "2026-03-07"}, Accept="application/x-ndjson")

    *steps, last = map(json.loads, answer.text.splitlines())
    assert (answer.headers["Transfer-Encoding"], steps[-1], list(last)) == (
        "chunked",
        {"percent": 100},
        ["done"],
    )
    assert Sheet.objects.count() == 1


def test_backup_downloads_whole(as_admin):
    answer = as_admin("GET", reverse("download_backup"))

    with zipfile.ZipFile(io.BytesIO(answer.body)) as backup:
        assert (backup.testzip(), int(answer.headers["Content-Length"])) == (None, len(answer.body))

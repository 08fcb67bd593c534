"""A real Chromium. In CI a missing browser fails; elsewhere it skips these tests."""

import os
import shutil
import socket

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.browser.door import Door
from tests.browser.helpers import INSECURE_HOST, PHONE

# The headless shell is the same engine without the windows, and does the work in half the time.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
ONLY_LOOPBACK = "EXCLUDE localhost, EXCLUDE 127.0.0.1"
NO_BROWSER = (
    "No browser found. Install Chromium (Debian: apt-get install chromium-headless-shell), "
    "or set HOSNOBE_BROWSER to the path of Chromium or Chrome."
)


@pytest.fixture(scope="session")
def browser_path():
    path = os.environ.get("HOSNOBE_BROWSER") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    return path


@pytest.fixture(scope="package")
def browser(browser_path):
    arguments = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, {ONLY_LOOPBACK}",
    ]
    # Playwright's event loop makes Django take the test's own queries for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=browser_path, args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def door(live_server):
    server = live_server.thread.httpd
    # Without the live server's own handler for static files, they are cached as they are on a real site.
    server.set_app(Door(WSGIHandler()))
    # Otherwise a body waits 40 ms for its headers to be acknowledged.
    server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return server.get_app()


@pytest.fixture
def open_page(browser, live_server, door, transactional_db, settings):
    """Opens a path on a German phone of its own. Further arguments are those of a Playwright context."""
    contexts, script_errors = [], []

    def open_page(path, *, user=None, viewport=PHONE, **options):
        options = {"base_url": live_server.url, "locale": "de-AT", "viewport": viewport, **options}
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("weberror", lambda error: script_errors.append(error.error))
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.cookies[name].value, "url": options["base_url"]}]
            )
        page = context.new_page()
        page.goto(path)
        return page

    with door:
        yield open_page
        for context in contexts:
            context.close()
    assert script_errors == []

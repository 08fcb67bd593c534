"""Lets this release's table page write a queue and a sheet file in Chromium, without a signal."""

import os
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.browser.conftest import BROWSER_NAMES, NO_BROWSER, ONLY_LOOPBACK
from tests.browser.helpers import PHONE
from tests.browser.table import Table
from tests.releases.kept import write


def keep_phone(server, key, kept):
    path = os.environ.get("HOSNOBE_BROWSER") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    assert path, NO_BROWSER
    arguments = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, {ONLY_LOOPBACK}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        page = browser.new_page(locale="de-AT", viewport=PHONE, service_workers="block")
        page.goto(f"{server.url}/t/{key}/")
        table = Table(page)
        table.expect_deal(3)
        table.set_signal(False)

        table.undo()
        table.choose("#clear")
        table.play("30.5*, 20, HA HK H9, 19", "9, 20, 21, 24")
        table.undo()
        table.choose("#clear")
        table.play("24, 15, 27*, 28")
        table.choose('[data-leave="3"]')
        table.play("Hosn, 20, 21")
        table.enter("27, HA HK")
        with page.expect_download() as download:
            table.choose("#save-file")
        download.value.save_as(kept / "phone.csv")
        storage = page.evaluate("({ ...localStorage })")

        answers = []
        page.on("response", lambda answer: answers.append(answer))
        table.set_signal(True)
        table.expect_sent()
        requests = [
            {
                "method": answer.request.method,
                "path": urlsplit(answer.url)._replace(scheme="", netloc="").geturl(),
                "body": answer.request.post_data_json,
                "status": answer.status,
            }
            for answer in answers
            if "/api/" in answer.url and answer.request.method != "GET"
        ]
        browser.close()
    state = server.get(f"/api/sheets/{key}").json()
    arrived = {part: state[part] for part in ("deals", "players", "stints", "epoch")}
    write(kept / "phone.json", {"storage": storage, "requests": requests, "arrived": arrived})

"""The table's page on a slow phone: `python -m tests.benchmarks.phone`.

A real server, and Chromium at 360 × 560 with its CPU slowed 4 times. Six players enter the last 20 deals of
90, half by value and half by cards. A time runs from the finger lifting to the end of the next frame's
rendering. Bytes are all that the server sends for a first visit, headers and the offline copy included.
"""

import os
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import BROWSER_NAMES
from tests.browser.pub_network import PubNetwork
from tests.servers import Server, Site, wait_for

SLOWDOWN = 4
START_SHEET = """
from tests.factories import friendly_sheet
print(friendly_sheet(*["28*, 20, 30.5, 9, HA HK H9, 24"] * {}, preset="bezirkswertung", players="ABCDEF").key)
"""
BY_VALUE = [f'[data-value="{value}"]' for value in ("27", "30.5", "8", "29", "20", "19")]
BY_CARDS = [f'[data-card="{suit}{rank}"]' for suit in "HSE" for rank in ("7", "8", "9", "10", "U", "O")]
# A message posted from an animation frame is handled once that frame has been rendered.
STOPWATCH = """addEventListener("pointerup", ({ timeStamp }) => {
  window.shown = new Promise((resolve) => addEventListener("click", () => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now() - timeStamp);
    port2.postMessage(null);
  }), { once: true }));
}, { capture: true })"""
IS_KEPT = "async () => Boolean(await caches.match(location.pathname, { ignoreVary: true }))"


def first_load(browser, network, key):
    with browser.new_context(locale="de-AT") as phone:
        page = phone.new_page()
        network.bytes_sent = 0
        page.goto(f"{network.secure_url}/t/{key}/")
        wait_for(lambda: page.evaluate(IS_KEPT))
        return network.bytes_sent


def tap_times(browser, network, key):
    taps, saves = [], []
    with browser.new_context(locale="de-AT", viewport={"width": 360, "height": 560}) as phone:
        page = phone.new_page()
        page.goto(f"{network.secure_url}/t/{key}/")
        wait_for(lambda: page.evaluate(IS_KEPT))
        page.evaluate(STOPWATCH)
        phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

        def tap(selector):
            page.click(selector)
            return page.evaluate("window.shown")

        for mishap in (None, "lost request"):
            network.always(mishap)
            for pad, keys in (("values", BY_VALUE), ("cards", BY_CARDS)):
                taps.append(tap(f'[data-pad="{pad}"]'))
                for _ in range(5):
                    taps += map(tap, [*keys, '[data-knocker="0"]'])
                    saves.append(tap("#save"))
    return taps, saves


def report(name, times, target):
    median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = f"median {median:.0f} ms, 95% within {slow:.0f} ms, slowest {max(times):.0f} ms"
    print(f"{name}, CPU slowed {SLOWDOWN} times: {figures} of {len(times)} (target {target} ms)")


def main():
    path = os.environ.get("HOSNOBE_BROWSER") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        print("The phone's figures need Chromium: install it, or set HOSNOBE_BROWSER.")
        return
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder) / "data")
        new, long = site.python(START_SHEET.format(0) + START_SHEET.format(70)).split()
        with Server(site) as server, PubNetwork(server.url) as network:
            arguments = ["--disable-background-networking", "--no-proxy-server"]
            browser = playwright.chromium.launch(executable_path=path, args=arguments)
            sizes = [first_load(browser, network, key) / 1000 for key in (new, long)]
            print(
                "Table page, first load: {:.0f} KB new, {:.0f} KB at deal 71 (target 100 KB)".format(*sizes)
            )
            taps, saves = tap_times(browser, network, long)
            report("A tap shows", taps, 50)
            report("The next deal is ready", saves, 100)


if __name__ == "__main__":
    main()

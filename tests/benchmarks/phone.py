"""The table's page on a slow phone: `python -m tests.benchmarks.phone`.

A real server, and Chromium at 360 × 560 with its CPU slowed 4 times. Six players enter the last 20 deals of
90, half by value and half by cards, four touches a second; for the last ten, every request is lost. A time
runs from the finger lifting until the page has rendered the result, and by the browser's Event Timing (in
steps of 8 ms) until that frame is on the screen. A bare page shows how much of it is the machine's.
Bytes are all that the server sends for a first visit, headers and the offline copy included.
"""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import BROWSER_NAMES
from tests.browser.pub_network import PubNetwork
from tests.servers import Server, Site, wait_for

SLOWDOWN = 4
PHONE = {"locale": "de-AT", "viewport": {"width": 360, "height": 560}, "is_mobile": True, "has_touch": True}
DOWN_SECONDS, UP_SECONDS = 0.07, 0.18
START_SHEET = """
from tests.factories import friendly_sheet
print(friendly_sheet(*["28*, 20, 30.5, 9, HA HK H9, 24"] * {}, preset="bezirkswertung", players="ABCDEF").key)
"""
BY_VALUE = [f'[data-value="{value}"]' for value in ("27", "30.5", "8", "29", "20", "19")]
BY_CARDS = [f'[data-card="{suit}{rank}"]' for suit in "HSE" for rank in ("7", "8", "9", "10", "U", "O")]
# A message posted from an animation frame is handled once that frame has been rendered.
STOPWATCH = """window.taps = [];
window.presented = new Map();
addEventListener("pointerup", ({ timeStamp }) => {
  addEventListener("click", () => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push([timeStamp, performance.now() - timeStamp]);
    port2.postMessage(null);
  }), { once: true });
}, { capture: true });
new PerformanceObserver((list) => {
  for (const { startTime, duration } of list.getEntries()) {
    presented.set(startTime, Math.max(duration, presented.get(startTime) ?? 0));
  }
}).observe({ type: "event", durationThreshold: 16 });"""
# Event Timing has no entry for what is quicker than its threshold.
TIMES = "taps.map(([lifted, rendered]) => [rendered, presented.get(lifted) ?? rendered])"
MIDDLE = """(({{ x, y, width, height }}) => ({{ x: x + width / 2, y: y + height / 2 }}))(
  document.querySelector('{}').getBoundingClientRect())"""
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<button style="width: 60px; height: 60px" onclick="this.textContent++">0</button>"""
IS_KEPT = "async () => Boolean(await caches.match(location.pathname, { ignoreVary: true }))"


def first_load(browser, network, key):
    with browser.new_context(locale="de-AT") as phone:
        page = phone.new_page()
        network.bytes_sent = 0
        page.goto(f"{network.secure_url}/t/{key}/")
        wait_for(lambda: page.evaluate(IS_KEPT))
        return network.bytes_sent


class Finger:
    """Touches a slowed page through the browser's own input, so that no script of Playwright's runs in it."""

    def __init__(self, page):
        self.session, self.tapped = page.context.new_cdp_session(page), []
        self.read(STOPWATCH)
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def read(self, expression):
        answer = self.session.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def tap(self, selector):
        point = self.read(MIDDLE.format(selector))
        for kind, points, pause in (("touchStart", [point], DOWN_SECONDS), ("touchEnd", [], UP_SECONDS)):
            due = time.monotonic() + pause
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            time.sleep(max(due - time.monotonic(), 0))
        self.tapped.append(selector)

    def times(self):
        """For each tap its selector, and the milliseconds until it was rendered and until it was shown."""
        wait_for(lambda: self.read(f"taps.length === {len(self.tapped)}"))
        # The browser reports a frame a little after it has shown it.
        time.sleep(1)
        return [(selector, *times) for selector, times in zip(self.tapped, self.read(TIMES), strict=True)]


def bare_times(browser):
    with browser.new_context(**PHONE) as phone:
        page = phone.new_page()
        page.set_content(BARE_PAGE)
        finger = Finger(page)
        for _ in range(40):
            finger.tap("button")
        return finger.times()


def table_times(browser, network, key):
    with browser.new_context(**PHONE) as phone:
        page = phone.new_page()
        page.goto(f"{network.secure_url}/t/{key}/")
        wait_for(lambda: page.evaluate(IS_KEPT))
        finger = Finger(page)
        for mishap in (None, "lost request"):
            network.always(mishap)
            for pad, keys in (("values", BY_VALUE), ("cards", BY_CARDS)):
                for selector in [f'[data-pad="{pad}"]', *[*keys, '[data-knocker="0"]', "#save"] * 5]:
                    finger.tap(selector)
        # Had a tap gone astray, the sheet would not be full.
        page.wait_for_selector("#winner")
        return finger.times()


def spread(times):
    median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {median:.0f} ms, 95% within {slow:.0f} ms, slowest {max(times):.0f} ms"


def report(title, taps):
    _, rendered, shown = zip(*taps, strict=True)
    print(f"{title}, {len(taps)} taps with the CPU slowed {SLOWDOWN} times")
    print(f"  rendered: {spread(rendered)}\n  on the screen: {spread(shown)}")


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
            taps = table_times(browser, network, long)
            report("A tap shows (target 50 ms)", [tap for tap in taps if tap[0] != "#save"])
            report("The next deal is ready (target 100 ms)", [tap for tap in taps if tap[0] == "#save"])
            report("A page with nothing but one button", bare_times(browser))


if __name__ == "__main__":
    main()

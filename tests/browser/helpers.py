from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
# A made-up name for 127.0.0.1, which a browser does not take for a secure context.
INSECURE_HOST = "wirtshaus.test"

# Only a failing test waits this long, and a busy machine needs it.
expect.set_options(timeout=20_000)


def serious_faults(page):
    """What axe finds serious or critical, in the light theme and in the dark."""
    faults = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        faults += [
            (scheme, violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    return faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

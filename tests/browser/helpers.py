from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
# A made-up name for 127.0.0.1, which a browser does not take for a secure context.
INSECURE_HOST = "wirtshaus.test"
# The themes differ in nothing but their colours.
RULES_ON_COLOUR = ["color-contrast", "link-in-text-block"]
# Sifted in the page, because Playwright is slow to pass axe's whole report.
SERIOUS_FAULTS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes.map(({ target }) => target)])"""

# Only a failing test waits this long, and a busy machine needs it.
expect.set_options(timeout=20_000)


def press(page, name):
    """A button or a link in the page's content."""
    main = page.get_by_role("main")
    main.get_by_role("button", name=name, exact=True).or_(
        main.get_by_role("link", name=name, exact=True)
    ).first.click()


def serious_faults(page):
    """What axe finds serious or critical, in the light theme and in the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    faults = []
    for scheme, options in (("dark", {"runOnly": RULES_ON_COLOUR}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        faults += [(scheme, *fault) for fault in page.evaluate(SERIOUS_FAULTS, options)]
    return faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

from tests.browser.helpers import serious_faults

PAGE = """<html lang="de"><title>Probe</title>
<style>@media (prefers-color-scheme: dark) { p { color: #222; background: #111 } }</style>
<p>Hosn obe</p><button></button>"""


def test_serious_faults_finds_those_of_both_themes(browser):
    with browser.new_page() as page:
        page.set_content(PAGE)

        assert serious_faults(page) == [
            ("dark", "color-contrast", [["p"]]),
            ("light", "button-name", [["button"]]),
        ]

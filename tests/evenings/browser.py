"""Reads pages and sends their forms as a browser does: what the page offers, and what is typed over it."""

from urllib.parse import urljoin

from django.contrib.messages import ERROR, get_messages
from django.test import Client
from lxml import html

COMPLAINTS = "//*[contains(@class, 'errorlist') or @class='notice error'][not(ancestor::template)]"


class Wrong(Exception):
    """The product has let the evening down."""


def text_of(element):
    return " ".join(element.text_content().split())


class Browser:
    def __init__(self, user):
        self.client = Client(headers={"Accept-Language": "en"})
        self.client.force_login(user)

    def open(self, url, **query):
        return Page(self, self.client.get(url, query or None))


class Page:
    """A redirect is not followed: drawing the page behind it would be a third of an evening's time."""

    def __init__(self, browser, response):
        self.browser, self.url = browser, response.wsgi_request.get_full_path()
        if response.status_code not in (200, 302):
            raise Wrong(f"{self.url} answers {response.status_code}.")
        self.leads_to, self.tree = response.get("Location"), html.fromstring(response.text or "<p></p>")
        self.complaints = [text_of(found) for found in self.tree.xpath(COMPLAINTS)]
        if self.leads_to:
            self.complaints = [str(one) for one in get_messages(response.wsgi_request) if one.level == ERROR]
            browser.client.cookies.pop("messages", None)

    def links_to(self, url):
        return bool(self.tree.xpath("//a[@href=$url]", url=url))

    def form(self, name, value=None):
        """The first form with such a field or button, if there is one."""
        test = "@name=$name" if value is None else "@name=$name and @value=$value"
        forms = self.tree.xpath(f"//form[.//*[{test}]]", name=name, value=str(value))
        return Form(self, forms[0]) if forms else None

    def form_to(self, url):
        forms = self.tree.xpath("//main//form[@method='post'][not(@action) or @action=$url]", url=url)
        return Form(self, forms[0]) if forms else None


class Form:
    def __init__(self, page, element):
        self.page, self.element, self.values = page, element, {}
        for field in element.xpath("(.//input | .//select | .//textarea)[@name][not(@disabled)]"):
            if field.get("type") not in ("checkbox", "radio"):
                self.values[field.name] = [*self.values.get(field.name, ()), field.value or ""]
            elif field.checked:
                self.values[field.name] = [*self.values.get(field.name, ()), field.get("value", "on")]

    def _fields(self, name):
        return self.element.xpath(".//*[@name=$name][not(@disabled)]", name=name)

    def has(self, name):
        return bool(self._fields(name))

    def value(self, name):
        return self.values.get(name, [""])[0]

    def insists_on(self, name):
        return not self.value(name) and any("required" in field.attrib for field in self._fields(name))

    def choices(self, name):
        """The values of a list or of radio buttons, by their labels."""
        options = [option for field in self._fields(name) for option in field.iter("option")]
        radios = [field for field in self._fields(name) if field.get("type") == "radio"]
        return {text_of(option): option.get("value") for option in options} | {
            text_of(radio.getparent()): radio.get("value") for radio in radios
        }

    def type(self, typed):
        for name, value in typed.items():
            if not self.has(name):
                raise Wrong(f"{self.page.url} has no field {name} to take {value}.")
            self.values[name] = [str(one) for one in (value if isinstance(value, list) else [value])]
        return self

    def send(self, **button):
        url, browser = urljoin(self.page.url, self.element.get("action", "")), self.page.browser
        return Page(browser, browser.client.post(url, self.values | button))

"""Reads the forms off a page, and fills them in as far as their markup tells how."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

CSRF = "csrfmiddlewaretoken"
SAMPLES = {"date": "2031-03-01", "time": "19:30", "email": "wirt@example.org", "url": "https://example.org/"}


@dataclass
class PageForm:
    """A form with one of its buttons pressed. `names` also has the fields that would not be sent."""

    method: str
    address: str
    values: dict
    names: list[str]
    pressed: tuple
    # The fields that offer a few words to choose from, and no number.
    word_choices: set[str]

    @property
    def route(self):
        return resolve(urlsplit(self.address).path).view_name

    @property
    def button(self):
        return self.method, self.route, self.pressed

    @property
    def kind(self):
        """The same for the forms that a page repeats for each player or table."""
        return self.method, self.route, frozenset(map(_without_numbers, (*self.names, *self.pressed)))

    def one_field_of_each_kind(self):
        return {_without_numbers(name): name for name in reversed(self.names)}.values()


def forms_on(text, address, typed):
    """`typed` has what the markup cannot tell: for a route, values by patterns of field names."""
    for form, controls in _Controls(text).by_form():
        fields = [one for one in controls if one["type"] != "submit" and one.get("name", CSRF) != CSRF]
        # Without a button, a form is sent by Enter or by a script, if it has anything to fill in.
        unpressed = [{}] if any(one["type"] != "hidden" for one in fields) else []
        for button in [one for one in controls if one["type"] == "submit"] or unpressed:
            target = urljoin(address, button.get("formaction") or form.get("action") or "").split("#")[0]
            method = button.get("formmethod", form.get("method", "get")).lower()
            pressed = (button["name"], button.get("value", "")) if "name" in button else ()
            names = [*(one["name"] for one in fields), *pressed[:1]]
            found = PageForm(
                method, target, _filled_in(fields), names, pressed, _word_choices([*fields, button])
            )
            for pattern, value in typed.get(found.route, {}).items():
                found.values |= {name: value for name in names if fnmatchcase(name, pattern)}
            found.values |= {pressed[0]: [pressed[1]]} if pressed else {}
            if method != "dialog":
                yield found


def _filled_in(fields):
    values = {}
    ticked = {field["name"] for field in fields if "checked" in field}
    for field in fields:
        if field["type"] in ("checkbox", "radio"):
            is_needed = field["type"] == "radio" or "required" in field
            if "checked" in field or (is_needed and field["name"] not in ticked):
                ticked.add(field["name"])
                values.setdefault(field["name"], []).append(field.get("value", "on"))
        elif field["type"] != "file":
            needed = _sample(field) if "required" in field else ""
            values.setdefault(field["name"], []).append(field.get("value") or needed)
    return values


def _word_choices(controls):
    return {
        one["name"]
        for one in controls
        if "name" in one
        and one["type"] in ("select", "radio", "checkbox", "submit")
        and any(one["options"] or [one.get("value", "on")])
        and not any(map(str.isdigit, [one.get("value", ""), *one["options"]]))
    }


def _sample(field):
    if field["type"] == "select":
        return next(filter(None, field["options"]), "")
    if field["type"] == "number" or field.get("inputmode") in ("numeric", "decimal"):
        return field.get("min", "1")
    return SAMPLES.get(field["type"], "Zenzi Probe 31" if field["type"] == "password" else "Zenzi")


def _without_numbers(name):
    return re.sub(r"\d+", "0", name)


class _Controls(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self.controls, self.open_form, self.in_textarea = {}, [], None, False
        self.feed(text)

    def by_form(self):
        for key, form in self.forms.items():
            yield form, [one for one in self.controls if one["form"] == key and "disabled" not in one]

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        if tag == "form":
            self.open_form = attributes.get("id", len(self.forms))
            self.forms[self.open_form] = attributes
        elif tag in ("input", "button", "select", "textarea"):
            kind = {"input": "text", "button": "submit"}.get(tag, tag)
            self.controls.append({"type": kind, "form": self.open_form, "options": [], **attributes})
            self.in_textarea = tag == "textarea"
        elif tag == "option" and self.controls and self.controls[-1]["type"] == "select":
            select = self.controls[-1]
            select["options"].append(attributes.get("value", ""))
            if "selected" in attributes or len(select["options"]) == 1:
                select["value"] = select["options"][-1]

    def handle_data(self, data):
        if self.in_textarea:
            self.controls[-1]["value"] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.in_textarea = False
        if tag == "form":
            self.open_form = None

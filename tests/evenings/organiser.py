"""How the organiser deals with a form, its questions and its preview."""

from django.urls import reverse

from tests.evenings.browser import Browser, Wrong

MOST_PAGES = 5


class TurnedDown(Wrong):
    """A page says no, although it has been told the truth."""


class Organiser:
    """A `hasty` one leaves every question as the page offers it, until the page insists."""

    def __init__(self, user, hasty, tally):
        self.browser, self.hasty, self.tally = Browser(user), hasty, tally

    def open(self, route, *arguments, **query):
        return self.browser.open(reverse(route, args=arguments), **query)

    def fill_in(self, page, field, typed=None, truth=lambda form: {}, **button):
        """Sends the form that has `field`, and saves its preview. `truth` answers the questions of a form."""
        if not page.form(field):
            raise TurnedDown(f"The page offers no {field}.")
        form, has_asked = page.form(field).type(typed or {}), False
        for _ in range(MOST_PAGES):
            before = form.values.copy()
            self._answer(form, truth, has_asked)
            if has_asked and form.values == before:
                break
            page = form.send(**button)
            if preview := page.form("step", "save"):
                page = preview.send(step="save")
            if page.leads_to and not page.complaints:
                return page
            form, has_asked = page.form(field), True
            if page.leads_to or not form:
                break
        raise TurnedDown(" ".join(page.complaints) or f"{page.url} does not go on.")

    def _answer(self, form, truth, has_asked):
        for name, answer in truth(form).items():
            if not form.has(name):
                continue
            is_open = form.insists_on(name) or (has_asked and not form.value(name))
            topic = name.split("-")[-1].rstrip("_0123456789")
            if is_open or not self.hasty:
                form.type({name: answer})
            if is_open or self.hasty:
                self.tally[
                    "Questions on a page", f"{topic}: {'asked' if is_open else 'left as offered'}"
                ] += 1


def choice_for(form, field, name):
    """The value that stands for the player of that name, whose club may follow it."""
    choices = form.choices(field)
    return next((value for label, value in choices.items() if label.split(", ")[0] == name), None)

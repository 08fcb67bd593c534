"""Names such as `<script>` and `=1+1`, on every page and in every file that an admin or a visitor gets."""

import csv
import io

import pytest
from django.urls import reverse

from league.web.shared_copies import forget_copies
from tests.doors.crawl import Markup, all_text, crawl, is_html, is_workbook
from tests.doors.routes import admin_routes, site_routes
from tests.doors.world import FORMULA, SCRIPT, client_of, hostile_scenes

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def answers(module_db):
    admin, scenes = hostile_scenes()
    fillings = [values | {"extension": kind} for values in scenes for kind in ("csv", "xlsx")]
    routes = [route for route in site_routes() if route.name != "download_backup"]
    paths = [
        route.path(values) for route in routes for values in fillings if set(route.arguments) <= set(values)
    ]
    paths += [f"{path}?internal" for path in paths if path.endswith(("csv", "xlsx"))]
    paths += [reverse(route.name) for route in admin_routes() if route.name.endswith("_changelist")]
    forget_copies()
    return [
        (path, answer)
        for user in (admin, None)
        for path, answer in crawl(client_of(user), paths, follow=False).items()
    ]


def breaches(answer):
    """What a typed name has added to the page, and what the policy would block."""
    return [
        (tag, attributes)
        for tag, attributes in Markup(answer.text).tags
        if tag == "style"
        or attributes.get("src") == "x"
        or any(name == "style" or name.startswith("on") for name in attributes)
        or (tag == "script" and "src" not in attributes and attributes.get("type") != "application/json")
    ]


def test_no_page_fails(answers):
    assert [path for path, answer in answers if answer.status_code >= 500] == []


def test_pages_show_markup_as_text_and_hold_nothing_inline(answers):
    pages = [(path, answer) for path, answer in answers if is_html(answer)]

    assert [(path, found) for path, answer in pages if (found := breaches(answer))] == []
    assert sum(SCRIPT in all_text(answer) for _, answer in pages) > 50


def test_csv_files_hold_no_formula(answers):
    files = [
        answer.content.decode("utf-8-sig") for _, answer in answers if "csv" in answer.get("Content-Type", "")
    ]
    cells = {cell for text in files for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row}

    assert [cell for cell in cells if "1+1" in cell and cell.startswith(tuple("=+-@"))] == []
    assert f"'{FORMULA}" in cells


def test_workbooks_hold_no_formula_and_no_link(answers):
    text = " ".join(all_text(answer) for _, answer in answers if is_workbook(answer))

    assert ("<f>" in text, "<hyperlink" in text, f"<t>{FORMULA}</t>" in text) == (False, False, True)

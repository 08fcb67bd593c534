from django.urls import reverse

from tests.doors.crawl import Markup, is_html
from tests.doors.routes import site_routes
from tests.doors.world import client_of, match_day_scene
from tests.factories import SeasonFactory, UserFactory


def test_every_page_with_a_form_that_writes_guards_against_a_double_click(db):
    admin, values = client_of(UserFactory(admin=True)), match_day_scene(SeasonFactory()).values
    values |= {"user_id": UserFactory().pk}
    routes = [route for route in site_routes() if set(route.arguments) <= set(values)]
    paths = [route.path(values) for route in routes if route.name != "download_backup"]
    guarded = {}
    for path in [*paths, reverse("admin:league_club_add")]:
        page = admin.get(path)
        tags = Markup(page.text).tags if is_html(page) else []
        if any(tag == "form" and attributes.get("method") == "post" for tag, attributes in tags):
            guarded[path] = page.text.count("send-once.js") == 1

    assert len(guarded) > 30
    assert [path for path, is_guarded in guarded.items() if not is_guarded] == []

import io

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.basics.roles import Role
from league.models import Change
from league.queries.results.log import log_entries
from tests.corrections.steps import filled_in, text_of
from tests.factories import UserFactory
from tracker.accounts.actions import change_account, change_password, invite, set_active
from tracker.accounts.links import link_path
from tracker.accounts.roles import role_of
from tracker.backups.automatic import Occasion, back_up
from tracker.models import User

pytestmark = pytest.mark.django_db


def test_deactivating_asks_first_and_warns_of_ones_own_account(admin_client, admin_user):
    other = UserFactory()
    own, others = (admin_client.get(reverse("deactivate", args=[user.pk])) for user in (admin_user, other))
    link = f'href="{reverse("deactivate", args=[other.pk])}"'

    assert link in admin_client.get(reverse("person", args=[other.pk])).text
    assert ["dein eigenes Konto" in page.text for page in (own, others)] == [True, False]
    assert User.objects.filter(is_active=True).count() == 2


def test_log_tells_the_role_and_the_name_before_and_after():
    change_account(user=UserFactory(username="resi"), username="theresia", role=Role.ADMIN, by=COMMAND)

    (entry,) = log_entries(Change.objects.all(), public=False)

    assert {"Benutzername: resi → theresia", f"Rolle: {Role.SCOREKEEPER.label} → Admin"} < set(entry.details)
    assert log_entries(Change.objects.all(), public=True)[0].details == []


def test_old_form_does_not_give_back_a_role_that_was_taken_away(admin_client):
    user = UserFactory(admin=True)
    page = reverse("person", args=[user.pk])
    old = admin_client.get(page)
    change_account(user=user, username=user.username, role=Role.SCOREKEEPER, by=COMMAND)

    answer = admin_client.post(page, filled_in(old, username="umbenannt"))

    assert ("inzwischen geändert" in answer.text, role_of(User.objects.get(pk=user.pk))) == (
        True,
        "scorekeeper",
    )


def test_password_change_under_way_does_not_outlast_deactivating():
    user = UserFactory()
    set_active(user=User.objects.get(pk=user.pk), active=False, by=COMMAND)

    with pytest.raises(Refused):
        change_password(user=user, password="schelle ober 31", by=COMMAND)


@pytest.mark.django_db(transaction=True)
def test_restore_on_another_server_says_whose_link_to_send_again(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    sent = link_path(invite(username="resi", role=Role.SCOREKEEPER, by=COMMAND))
    backup, told = back_up(Occasion.RESTORE), io.StringIO()
    settings.SECRET_KEY = "the key of another server"

    call_command("restore", str(backup), "--force", stdout=told)

    assert told.getvalue().endswith(": resi\n")
    assert "wiederhergestellt" in text_of(Client().get(sent))
    assert Client().get(link_path(User.objects.get())).status_code == 200

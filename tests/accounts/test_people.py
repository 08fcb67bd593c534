import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client
from django.urls import reverse

from league.models import Change
from league.web.throttle import PASSWORDS
from tests.factories import PASSWORD, SeasonFactory, UserFactory, organiser_of
from tracker.accounts.links import LIFETIME
from tracker.accounts.roles import Role, role_of
from tracker.models import User

pytestmark = pytest.mark.django_db

NEW = {"password": "schelle ober 31", "repeated": "schelle ober 31"}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def press(client, route, user, **fields):
    return client.post(reverse(route, args=[user.pk]), fields, follow=True)


def new_link(admin_client, user):
    return press(admin_client, "new_link", user).context["url"]


def test_invitation_gives_role_and_seasons_and_works_once(admin_client, admin_user):
    season, guest = SeasonFactory(), Client()
    invitation = {"username": "resi", "role": "organiser", "seasons": [season.pk]}
    link = admin_client.post(reverse("people"), invitation, follow=True).context["url"]

    assert [guest.get(link).status_code for _ in range(2)] == [200, 200]
    guest.post(link, NEW)

    resi = get_user(guest)
    assert (resi.username, role_of(resi), list(resi.seasons.all())) == ("resi", Role.ORGANISER, [season])
    assert resi.check_password(NEW["password"])
    assert Client().post(link, NEW).status_code == 404
    assert list(Change.objects.values_list("action", "user", "after")) == [
        ("invite", admin_user.pk, {"account": resi.pk, "role": "organiser", "seasons": [season.pk]}),
        ("use_link", None, {"account": resi.pk}),
    ]


def test_invitation_sent_twice_makes_one_account(admin_client):
    pages = [
        admin_client.post(reverse("people"), {"username": name, "role": "admin"}) for name in ("resi", "Resi")
    ]

    assert "schon ein Konto namens resi" in pages[1].text
    assert User.objects.filter(username__iexact="resi").count() == 1


def test_link_ends_when_replaced_or_old_or_its_account_is_deactivated(admin_client):
    user = UserFactory()
    replaced, old = new_link(admin_client, user), new_link(admin_client, user)
    assert [Client().get(link).status_code for link in (replaced, old)] == [404, 200]

    User.objects.update(link_made_at=F("link_made_at") - LIFETIME)
    assert "url" not in admin_client.get(reverse("person", args=[user.pk])).context

    last = new_link(admin_client, user)
    press(admin_client, "deactivate", user)
    assert [Client().get(link).status_code for link in (old, last)] == [404, 404]


def test_reset_signs_out_other_devices_once_it_is_used(admin_client):
    user = UserFactory()
    lost_phone, link = signed_in(user), new_link(admin_client, user)
    assert get_user(lost_phone) == user

    Client().post(link, NEW)

    assert lost_phone.get(reverse("account")).status_code == 302


def test_reset_lets_in_an_account_that_guessing_has_locked(admin_client):
    user = UserFactory()
    for _ in range(PASSWORDS.per_username):
        Client().post(reverse("login"), {"username": user.username, "password": "guess"})

    Client().post(new_link(admin_client, user), NEW)

    assert Client().post(reverse("login"), {"username": user.username, **NEW}).status_code == 302


def test_deactivated_account_stays_signed_out_when_it_is_activated_again(admin_client):
    user = UserFactory()
    lost_phone = signed_in(user)

    press(admin_client, "deactivate", user)
    link = press(admin_client, "activate", user).context["url"]

    assert lost_phone.get(reverse("account")).status_code == 302
    assert Client().post(link, NEW).status_code == 302


def test_change_of_role_holds_at_the_next_request(admin_client):
    season = SeasonFactory()
    user = organiser_of(season)
    client, fields = signed_in(user), {"username": user.username, "role": "scorekeeper"}
    page = reverse("organise_season", args=[season.slug])

    assert "leitet keine Saison" in press(admin_client, "person", user, **fields, seasons=[season.pk]).text
    assert client.get(page).status_code == 200

    press(admin_client, "person", user, **fields)
    assert (client.get(page).status_code, role_of(user)) == (403, Role.SCOREKEEPER)


@pytest.mark.parametrize("route", ["person", "deactivate"])
def test_last_admin_who_can_sign_in_stays(admin_client, admin_user, route):
    admin_client.post(reverse("people"), {"username": "eingeladen", "role": "admin"})
    UserFactory(admin=True, is_active=False)
    fields = {"username": admin_user.username, "role": "organiser"}

    assert "der letzte Admin" in press(admin_client, route, admin_user, **fields).text
    assert User.objects.filter(pk=admin_user.pk, is_superuser=True, is_active=True).exists()

    UserFactory(admin=True)
    assert press(admin_client, route, admin_user, **fields).status_code == 200
    assert not User.objects.filter(pk=admin_user.pk, is_superuser=True, is_active=True).exists()


def test_password_change_keeps_this_device_and_signs_out_the_others():
    user = UserFactory()
    here, there = signed_in(user), signed_in(user)

    here.post(reverse("account"), {"current": PASSWORD, **NEW})

    assert [client.get(reverse("account")).status_code for client in (here, there)] == [200, 302]
    assert User.objects.get().check_password(NEW["password"])
    assert Change.objects.get().action == "change_password"


def test_password_change_cannot_be_used_for_guessing():
    client = signed_in(UserFactory())
    for _ in range(PASSWORDS.per_device):
        client.post(reverse("account"), {"current": "guess", **NEW})

    page = client.post(reverse("account"), {"current": PASSWORD, **NEW}, follow=True)

    assert "Zu viele Versuche" in page.text
    assert User.objects.get().check_password(PASSWORD)


def test_user_admin_lists_accounts_and_changes_none(admin_client, admin_user):
    def admin(page, *args):
        return reverse(f"admin:tracker_user_{page}", args=args)

    assert admin_user.username in admin_client.get(admin("changelist"), {"q": "adm"}).text
    assert admin_client.post(admin("change", admin_user.pk)).url == reverse("person", args=[admin_user.pk])
    assert admin_client.post(admin("add"), {"username": "neu"}).url == reverse("people")
    assert admin_client.post(admin("delete", admin_user.pk), {"post": "yes"}).status_code == 403
    assert admin_client.post(reverse("admin:password_change")).url == reverse("account")
    assert list(User.objects.all()) == [admin_user]

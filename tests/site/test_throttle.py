import pytest
from django.contrib.auth.models import AnonymousUser

from league.models import Attempt
from league.web.throttle import Throttle, Throttled, client_address
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

THROTTLE = Throttle("test", per_device=2, per_address=5, minutes=10)


@pytest.fixture
def tries(rf):
    def tries(count, device, address="192.0.2.1", user=None, throttle=THROTTLE):
        """How many of them are let through."""
        request = rf.post("/", REMOTE_ADDR=address, HTTP_COOKIE=f"csrftoken={device}")
        request.user = user or AnonymousUser()
        for done in range(count):
            try:
                throttle.require(request)
            except Throttled:
                return done
            throttle.count(request)
        return count

    return tries


def test_one_device_does_not_use_up_its_halls_allowance(tries):
    assert [tries(50, "a"), tries(50, "a"), tries(1, "b")] == [2, 0, 1]


def test_changing_cookies_ends_at_the_addresss_allowance_which_spares_accounts(tries):
    assert [tries(9, device) for device in "abcd"] == [2, 2, 1, 0]
    assert [tries(9, "e", "192.0.2.2"), tries(9, "f", user=UserFactory())] == [2, 2]


def test_throttles_count_apart(tries):
    other = Throttle("other", per_device=2, per_address=5, minutes=10)

    assert [tries(9, "a"), tries(9, "a", throttle=other)] == [2, 2]


def test_attempts_hold_no_address_and_are_cleared_when_over(tries):
    tries(3, "a", throttle=Throttle("brief", per_device=9, per_address=9, minutes=0))

    assert Attempt.objects.count() == 1
    assert "192.0.2.1" not in str(list(Attempt.objects.values()))


@pytest.mark.parametrize(
    ("behind_proxy", "forwarded", "address"),
    [
        (False, "198.51.100.7", "192.0.2.1"),
        (True, "made-up, 203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (True, "", "192.0.2.1"),
        (True, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (True, "::ffff:198.51.100.7", "198.51.100.7"),
        (True, "nonsense", None),
    ],
)
def test_client_address_trusts_only_the_proxys_own_entry(rf, settings, behind_proxy, forwarded, address):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if behind_proxy else None

    assert client_address(rf.get("/", REMOTE_ADDR="192.0.2.1", HTTP_X_FORWARDED_FOR=forwarded)) == address

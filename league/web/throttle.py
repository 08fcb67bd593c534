"""Slows down guessing and flooding, without letting one phone lock out a hall that shares its address.

A device has a small allowance, and tries beyond it are not counted. A device is known by its CSRF cookie,
which a script can change at will, so the address has an allowance too, far above what a full hall uses.
A guess at a password also counts against its user name at that address.
"""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from league.basics.refusals import Refused
from league.models import Attempt


class Throttled(Refused):
    """A view answers this with status 429."""


@dataclass(frozen=True)
class Throttle:
    name: str
    per_device: int
    per_address: int
    minutes: int
    per_username: int = 0

    def require(self, request: HttpRequest, username: str = "") -> None:
        """Call this before the try."""
        recent = Attempt.objects.filter(expires_at__gt=timezone.now())
        device, address = self._digests(request)
        if (
            (device and recent.filter(device=device).count() >= self.per_device)
            or recent.filter(address=address).count() >= self.per_address
            or (username and recent.filter(**self._guess(request, username)).count() >= self.per_username)
        ):
            wait = _("Too many tries. Please try again in %(minutes)s minutes.")
            raise Throttled(wait % {"minutes": self.minutes})

    def count(self, request: HttpRequest, username: str = "") -> None:
        """Call this after a wrong guess, or after making what should be made only so often."""
        now = timezone.now()
        expires_at = now + timedelta(minutes=self.minutes)
        device, address = self._digests(request)
        Attempt.objects.filter(expires_at__lte=now).delete()
        Attempt.objects.create(device=device, address=address, expires_at=expires_at)
        if username:
            Attempt.objects.create(**self._guess(request, username), expires_at=expires_at)

    def forgive(self, request: HttpRequest, username: str, *, everywhere: bool = False) -> None:
        """Forgets the guesses at this user name from this address. Devices and addresses keep their count."""
        guess = self._guess(request, username)
        guesses = Attempt.objects.filter(device=guess["device"])
        (guesses if everywhere else guesses.filter(address=guess["address"])).delete()

    def _guess(self, request: HttpRequest, username: str) -> dict[str, str]:
        """The fields of an attempt in which the user name takes the device's place."""
        return {
            "device": self._digest(f"username {username}"),
            "address": self._digest(f"guesses from {client_address(request)}"),
        }

    def _digests(self, request: HttpRequest) -> tuple[str, str]:
        if request.user.is_authenticated:
            # An account cannot be thrown away like a cookie, so others at its address cannot block it.
            return (self._digest(f"account {request.user.pk}"),) * 2
        cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        return cookie and self._digest(f"device {cookie}"), self._digest(f"address {client_address(request)}")

    def _digest(self, who: str) -> str:
        return salted_hmac(f"throttle {self.name}", who, algorithm="sha256").hexdigest()


PASSWORDS = Throttle("passwords", per_device=10, per_address=500, minutes=10, per_username=20)
SHORT_CODES = Throttle("short codes", per_device=10, per_address=500, minutes=10)
OBJECTIONS = Throttle("objections", per_device=5, per_address=100, minutes=60)
GUEST_SHEETS = Throttle("guest sheets", per_device=10, per_address=100, minutes=60)
# A phone sends a whole evening at once when its signal comes back.
REGULARS_GAMES = Throttle("regulars' games", per_device=100, per_address=500, minutes=60)


def client_address(request: HttpRequest) -> str | None:
    """Behind the proxy, the address that the proxy added last: the client can make up all before it."""
    forwarded = request.headers.get("X-Forwarded-For") if settings.SECURE_PROXY_SSL_HEADER else None
    try:
        address = ip_address((forwarded or request.META.get("REMOTE_ADDR", "")).rpartition(",")[2].strip())
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        # One connection owns a whole /64.
        return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return str(address)

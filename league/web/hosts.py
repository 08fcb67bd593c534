"""The address to put into a QR code or a link that is passed on."""

import socket
from functools import partial
from ipaddress import IPv4Address, ip_address
from typing import Any

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Adapters of virtual machines, containers and tunnels, as Linux, macOS and Windows name them.
VIRTUAL_ADAPTERS = (
    "br-",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
)


def reachable_url(request: HttpRequest, path: str) -> str:
    """An absolute address for phones. It names this computer alone only if `phones_can_reach` is false."""
    return (_phone_origin(request) or f"{request.scheme}://{request.get_host()}") + path


def phones_can_reach(request: HttpRequest) -> bool:
    return _phone_origin(request) is not None


def context(request: HttpRequest) -> dict[str, Any]:
    """What `parts/reach_notice.html` needs."""
    return {"phones_can_reach": partial(phones_can_reach, request), "serves_lan": settings.LAN}


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a phone first. Asks the adapters, and sends nothing."""
    states = psutil.net_if_stats()
    return likeliest_first(
        [
            (adapter, entry.address)
            for adapter, entries in psutil.net_if_addrs().items()
            for entry in entries
            if entry.family == socket.AF_INET and adapter in states and states[adapter].isup
        ]
    )


def likeliest_first(adapters: list[tuple[str, str]]) -> list[str]:
    """Takes pairs of an adapter's name and its address. Wi-Fi routers mostly hand out 192.168.x.x."""
    ranked = sorted(
        (name.lower().startswith(VIRTUAL_ADAPTERS), not text.startswith("192.168."), address.is_global, text)
        for name, text in adapters
        if not (address := IPv4Address(text)).is_loopback and not address.is_link_local
    )
    return [text for *_, text in ranked]


def _phone_origin(request: HttpRequest) -> str | None:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if not is_this_computer(host):
        return f"{request.scheme}://{request.get_host()}"
    # Asked each time, because a laptop may join the pub's network after the start.
    if settings.LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{port or request.get_port()}"
    return None


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified

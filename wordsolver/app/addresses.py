"""The socket that the app listens on, and the addresses that reach it."""

import errno
import ipaddress
import os
import re
import socket

from wordsolver.errors import InputError, Remedy
from wordsolver.model.checks import whole_number

USUAL_PORT = 8642

# Adapters that a phone is unlikely to reach. Unix gives a short name, and Windows a description.
_TUNNEL = r"(?i)^(u?tun|tap|wg|ppp|zt)|vpn|tunnel|tailscale|wireguard|zerotier"
_VIRTUAL = r"(?i)^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]br)|virtual|hyper-v|vmware"

# Addresses that are set aside for documentation, so no route is special to them.
_FAR_AWAY = {4: (socket.AF_INET, "192.0.2.1"), 6: (socket.AF_INET6, "2001:db8::1")}


def listen(host: str | None, port: int | None) -> socket.socket:
    """With no `port`, the usual one if it is free, and otherwise any."""
    name = "127.0.0.1" if host is None else host.strip("[]")
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    wanted = USUAL_PORT if port is None else whole_number("port", port, 0, 65_535)
    try:
        return socket.create_server((name, wanted), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE and port is None:
            return listen(host, 0)
        if code in (errno.EADDRINUSE, errno.EACCES):
            cause = os.strerror(code).lower()
            another = Remedy("port", None, "to choose another")
            raise InputError(f"cannot listen on port {wanted}: {cause}", remedies=(another,)) from None
        raise InputError(
            f"cannot listen on {name}: give one of this computer's addresses, or 0.0.0.0 for all of them"
        ) from None


def names_of(listener: socket.socket, host: str | None) -> list[str]:
    """What a browser may call this server, the likeliest to work from a phone first."""
    bound = ipaddress.ip_address(listener.getsockname()[0])
    if not bound.is_unspecified:
        return [host.strip("[]").lower() if host else str(bound)]
    import ifaddr

    outward = _outward_address(bound.version)
    found = [
        (adapter.nice_name, ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    ]
    # The address that leads out is the network's, even where Hyper-V calls its adapter virtual, unless a VPN
    # has taken over.
    usable = [
        (
            bool(re.search(_TUNNEL, name)),
            str(address) != outward,
            bool(re.search(_VIRTUAL, name)),
            not address.is_private,
            str(address),
        )
        for name, address in found
        if address.version == bound.version and not (address.is_loopback or address.is_link_local)
    ]
    return [name for *_, name in sorted(usable)] or ["localhost"]


def _outward_address(version: int) -> str | None:
    """This computer's address on its default route. Connecting a UDP socket finds it, and sends nothing."""
    family, far_away = _FAR_AWAY[version]
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((far_away, 9))
            return str(probe.getsockname()[0])
    except OSError:  # there is no such route
        return None


def url(name: str, port: int, token: str | None) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/" + (f"?token={token}" if token else "")

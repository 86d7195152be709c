"""The socket that the app listens on, and the addresses that reach it."""

import errno
import ipaddress
import os
import socket

from wordsolver.errors import InputError
from wordsolver.model.checks import whole_number

USUAL_PORT = 8642

_VIRTUAL_ADAPTERS = "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun"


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
            raise InputError(f"cannot listen on port {wanted}: {cause}; choose another with --port") from None
        raise InputError(
            f"cannot listen on {name}: give one of this computer's addresses, or 0.0.0.0 for all of them"
        ) from None


def names_of(listener: socket.socket, host: str | None) -> list[str]:
    """What a browser may call this server, the likeliest to work from a phone first."""
    bound = ipaddress.ip_address(listener.getsockname()[0])
    if not bound.is_unspecified:
        return [host.strip("[]").lower() if host else str(bound)]
    import ifaddr

    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), ipaddress.ip_address(text))
        for adapter in ifaddr.get_adapters()
        for text in (each.ip if isinstance(each.ip, str) else each.ip[0] for each in adapter.ips)
    ]
    usable = [
        (is_virtual, not address.is_private, str(address))
        for is_virtual, address in found
        if address.version == bound.version and not (address.is_loopback or address.is_link_local)
    ]
    return [name for *_, name in sorted(usable)] or ["localhost"]


def url(name: str, port: int, token: str | None) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/" + (f"?token={token}" if token else "")

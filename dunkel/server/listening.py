"""Where `serve` listens, and the address at which others find it."""

import errno
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import ifaddr

from dunkel import environment
from dunkel.host import SetupError

# Containers, virtual machines and tunnels: a phone on the same Wi-Fi reaches none of them.
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "lxd", "tun", "utun", "wg")
_MOST_WORKERS = 64

Address = IPv4Address | IPv6Address
EVERY_ADDRESS = IPv4Address("0.0.0.0")


def add_arguments(parser: ArgumentParser) -> None:
    # Not DUNKEL_PORT: Kubernetes sets that to a URL in every pod, once a service is named dunkel.
    parser.add_argument(
        "--port",
        **_option(_number_up_to(65535), "DUNKEL_LISTEN_PORT", "8000", "the port"),
        metavar="N",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--address",
        **_option(_address, "DUNKEL_LISTEN_ADDRESS", "127.0.0.1", "the address to listen on"),
        metavar="IP",
    )
    where.add_argument("--lan", action="store_true", help="let phones on the same network connect")
    parser.add_argument(
        "--workers",
        **_option(_number_up_to(_MOST_WORKERS), "DUNKEL_WORKERS", "1", "processes that serve"),
        metavar="N",
    )


def prepare_environment(arguments: list[str]) -> None:
    """Turn the flags that decide settings into variables. Must run before Django reads its settings."""
    parser = ArgumentParser(prog="dunkel serve", add_help=False)
    add_arguments(parser)
    options, _others = parser.parse_known_args(arguments)
    os.environ[environment.SERVING] = "true"
    if options.lan and not environment.public_url():
        os.environ["DUNKEL_PUBLIC_URL"] = f"http://{lan_address()}:{options.port}"


def lan_address() -> IPv4Address:
    """Of this computer's own addresses, the one most likely to be on the network that phones use."""
    found = [
        (adapter.name, IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)  # IPv6 addresses are tuples.
    ]
    reachable = [
        (name.startswith(_VIRTUAL_INTERFACES), not str(ip).startswith("192.168."), not ip.is_private, ip)
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    ]
    if not reachable:
        raise SetupError("This computer is on no network. Connect it to one, or leave out --lan.")
    return min(reachable)[-1]


def listen(address: Address, port: int, *, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        listener = socket.create_server(
            (str(address), port),
            family=family,
            reuse_port=shared,
            dualstack_ipv6=address == IPv6Address("::"),
        )
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise SetupError(f"Cannot listen on {address}: it is not this computer's address.") from error
        reason = "it is already in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise SetupError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from error
    # Connections inherit it. asyncio would not set it on them, and a reply's body would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def url(address: Address, port: int) -> str:
    if address.is_unspecified or str(address) == "127.0.0.1":
        return f"http://localhost:{port}"
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"


def _option(read: Callable[[str], object], variable: str, default: str, meaning: str) -> dict[str, Any]:
    """For a flag whose default comes from a variable."""
    try:
        value = read(environment.text(variable) or default)
    except ArgumentTypeError as error:
        raise SetupError(f"{variable} {error}.") from error
    return {"type": read, "default": value, "help": f"{meaning} (default: {variable}, or {default})"}


def _number_up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise ArgumentTypeError(f"must be a number from 1 to {most}, not {text!r}")
        return int(text)

    return number


def _address(text: str) -> Address:
    try:
        return ip_address(text)
    except ValueError as error:
        raise ArgumentTypeError(f"must be an IP address like 127.0.0.1 or ::, not {text!r}") from error

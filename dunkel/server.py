"""Where `serve` listens, and the address at which others find it."""

import errno
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import IPv4Address

import ifaddr

from dunkel import environment
from dunkel.host import SetupError

# Containers, virtual machines and tunnels: a phone on the same Wi-Fi reaches none of them.
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "lxd", "tun", "utun", "wg")


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="the port (default: 8000)")
    parser.add_argument("--lan", action="store_true", help="let phones on the same network connect")


def prepare_environment(arguments: list[str]) -> None:
    """Turn the flags that decide settings into variables. Must run before Django reads its settings."""
    parser = ArgumentParser(prog="dunkel serve", add_help=False)
    add_address_arguments(parser)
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


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = "it is already in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise SetupError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from error


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)

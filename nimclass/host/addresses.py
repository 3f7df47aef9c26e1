"""The addresses at which other devices can reach this machine."""

import os
import re
import time
from dataclasses import dataclass
from functools import lru_cache  # noqa: TID251
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import ifaddr
import psutil

# The server sets it, so that its workers know too.
LISTENING_VARIABLE = "NIMCLASS_LISTENING_ON"
FRESH_FOR_SECONDS = 3
# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br[-\d]|bridge|veth|virbr|vmnet|vboxnet|lxc|lxd|u?tun|tap|wg|zt|tailscale)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard|wintun|hamachi",
    re.IGNORECASE,
)
WIRELESS_ADAPTER = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# The likelier a classroom's network, the earlier.
USUAL_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@dataclass(frozen=True)
class Urls:
    """Where a server is found: from its own machine, and from the pupils' devices."""

    own: str
    pupils: list[str]

    @classmethod
    def of(cls, host: str, port: int, *, public_url: str = "") -> "Urls":
        if public_url:
            return cls(public_url, [public_url])
        address = ip_address(host)
        if address.is_unspecified:
            pupils = [f"http://{lan}:{port}" for lan in lan_addresses()]
            return cls(f"http://{'127.0.0.1' if address.version == 4 else '[::1]'}:{port}", pupils)
        url = f"http://{host}:{port}" if address.version == 4 else f"http://[{host}]:{port}"
        return cls(url, [] if address.is_loopback else [url])


def listening_on() -> IPv4Address | IPv6Address:
    return ip_address(os.environ.get(LISTENING_VARIABLE, "0.0.0.0"))


def served_addresses() -> list[str]:
    """The addresses at which other devices reach the running server, best first."""
    listening = listening_on()
    if listening.is_unspecified:
        return _recent_lan_addresses(int(time.monotonic() / FRESH_FOR_SECONDS))
    if listening.is_loopback:
        return []
    return [str(listening) if listening.version == 4 else f"[{listening}]"]


@lru_cache(maxsize=1)
def _recent_lan_addresses(_period: int) -> list[str]:
    """Windows takes long to list its adapters, and the projector asks twice a second."""
    return lan_addresses()


def lan_addresses() -> list[str]:
    """This machine's working IPv4 addresses, best first. Needs no route to the internet."""
    unplugged = _unplugged_addresses()
    ranks = {
        str(address): _rank(adapter.nice_name, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        # A link-local address is what an adapter gives itself when it finds no network.
        if not (address.is_loopback or address.is_unspecified or address.is_link_local)
        and str(address) not in unplugged
    }
    return sorted(ranks, key=ranks.__getitem__)


def _unplugged_addresses() -> set[str]:
    """ifaddr knows what kind each adapter is, but only psutil whether it is up."""
    try:
        states, adapters = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:  # An adapter has vanished meanwhile.
        return set()
    down = {name for name, state in states.items() if not state.isup}
    owners = [(name in down, own.address) for name, owns in adapters.items() for own in owns]
    # A cable and Wi-Fi may have been given the same address, one after the other.
    working = {address for is_down, address in owners if not is_down}
    return {address for is_down, address in owners if is_down} - working


def _rank(adapter_name: str, address: IPv4Address) -> tuple[bool, bool, list[bool]]:
    return (
        bool(VIRTUAL_ADAPTER.search(adapter_name)),
        not WIRELESS_ADAPTER.search(adapter_name),
        [address not in network for network in USUAL_NETWORKS],
    )

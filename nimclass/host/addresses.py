"""The addresses at which other devices can reach this machine."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|u?tun|tap|wg|zt|tailscale)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard|wintun|hamachi",
    re.IGNORECASE,
)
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


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, best first. Needs no route to the internet."""
    ranks = {
        str(address): _rank(adapter.nice_name, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_unspecified
    }
    return sorted(ranks, key=ranks.__getitem__)


def _rank(adapter_name: str, address: IPv4Address) -> tuple[bool, bool, list[bool]]:
    return (
        address.is_link_local,
        bool(VIRTUAL_ADAPTER.search(adapter_name)),
        [address not in network for network in USUAL_NETWORKS],
    )

"""The addresses at which other devices can reach this machine."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|u?tun|tap|wg|zt|tailscale)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard|wintun|hamachi",
    re.IGNORECASE,
)
# The likelier a classroom's network, the earlier.
USUAL_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, best first. Needs no route to the internet."""
    ranked = sorted(
        (_rank(adapter.nice_name, address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_unspecified
    )
    return list(dict.fromkeys(address for _rank_, address in ranked))


def _rank(adapter_name: str, address: IPv4Address) -> tuple[bool, bool, list[bool]]:
    return (
        address.is_link_local,
        bool(VIRTUAL_ADAPTER.search(adapter_name)),
        [address not in network for network in USUAL_NETWORKS],
    )

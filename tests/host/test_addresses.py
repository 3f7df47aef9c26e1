from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter

from nimclass.host.addresses import LISTENING_VARIABLE, Urls, lan_addresses, served_addresses


@pytest.fixture
def adapters(monkeypatch):
    def install(down=(), **addresses):
        found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        owned = {name: [SimpleNamespace(address=ip)] for name, ip in addresses.items()}
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)
        monkeypatch.setattr("psutil.net_if_addrs", lambda: owned)

    return install


def test_the_classroom_network_comes_first(adapters):
    adapters(
        lo="127.0.0.1",
        eth0="169.254.3.4",
        VirtualBox_Host_Only="192.168.56.1",
        docker0="172.17.0.1",
        wlan0="10.1.2.3",
        wlan0_v6=("fe80::1", 0, 2),
    )
    assert lan_addresses() == ["10.1.2.3", "192.168.56.1", "172.17.0.1"]


def test_wifi_comes_before_a_cable_and_a_bridge(adapters):
    adapters(bridge100="192.168.64.1", eth0="192.168.1.9", wlp2s0="10.1.2.3")
    assert lan_addresses() == ["10.1.2.3", "192.168.1.9", "192.168.64.1"]


def test_an_adapter_that_is_down_is_left_out(adapters):
    adapters(down=["eth0", "eth1"], eth0="192.168.1.9", eth1="10.1.2.3", wlan0="10.1.2.3")
    assert lan_addresses() == ["10.1.2.3"]


@pytest.mark.parametrize(
    ("host", "served"), [("127.0.0.1", []), ("::1", []), ("10.1.2.3", ["10.1.2.3"])]
)
def test_pages_offer_only_the_address_that_is_listened_on(adapters, monkeypatch, host, served):
    adapters(wlan0="192.168.1.5", eth0="10.1.2.3")
    monkeypatch.setenv(LISTENING_VARIABLE, host)
    assert served_addresses() == served


def test_pages_follow_a_change_of_network(adapters, monkeypatch):
    for second, address in ((-20, "192.168.1.5"), (-10, "172.20.10.2")):
        clock = SimpleNamespace(monotonic=lambda second=second: second)
        monkeypatch.setattr("nimclass.host.addresses.time", clock)
        adapters(wlan0=address)
        assert served_addresses() == [address]


@pytest.mark.parametrize(
    ("host", "own", "pupils"),
    [
        ("0.0.0.0", "http://127.0.0.1:8000", ["http://192.168.1.5:8000"]),
        ("192.168.1.5", "http://192.168.1.5:8000", ["http://192.168.1.5:8000"]),
        ("127.0.0.1", "http://127.0.0.1:8000", []),
        ("::1", "http://[::1]:8000", []),
    ],
)
def test_pupils_are_given_only_addresses_that_are_listened_on(adapters, host, own, pupils):
    adapters(wlan0="192.168.1.5")
    assert Urls.of(host, 8000) == Urls(own, pupils)


def test_behind_a_proxy_everyone_gets_its_address():
    url = "https://nim.school.example"
    assert Urls.of("127.0.0.1", 8000, public_url=url) == Urls(url, [url])

import pytest
from ifaddr import IP, Adapter

from nimclass.host.addresses import Urls, lan_addresses


@pytest.fixture
def adapters(monkeypatch):
    def install(**addresses):
        found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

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
    assert lan_addresses() == ["10.1.2.3", "192.168.56.1", "172.17.0.1", "169.254.3.4"]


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

"""The checks that every other browser test relies on can really fail."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.browser.support import assert_accessible, assert_fits


@pytest.fixture
def page(device):
    """Any response will do: each carries the content security policy."""
    page = device()
    page.goto("/no-such-page/")
    return page


def noticed(device):
    problems = "\n".join(device.problems)
    device.problems.clear()
    return problems


def test_a_device_is_on_an_insecure_origin_and_its_faults_are_noticed(device, page, server):
    assert page.evaluate("isSecureContext") is False

    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => { throw new Error('broken') })")
    with page.expect_console_message():
        page.evaluate("document.body.appendChild(document.createElement('script')).append('1')")
    with suppress(Error):
        page.goto(f"http://127.0.0.1:{server.port}/healthz")

    problems = noticed(device)
    assert "script: " in problems
    assert "policy: " in problems
    assert "outside request: " in problems


def test_page_checks_fail_on_a_bad_page(page):
    page.evaluate("document.body.innerHTML = '<input><pre>' + 'wide'.repeat(100) + '</pre>'")

    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
    with pytest.raises(AssertionError, match="wider"):
        assert_fits(page)

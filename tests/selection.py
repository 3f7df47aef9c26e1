"""A pytest plugin: leaves out, and says so, the tests that cannot run here or take minutes.

With `--strict-run`, as in CI, browser tests are never left out and a skipped test fails.
"""

import os
import shutil
import sys

import pytest

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def find_browser():
    names = filter(None, (os.environ.get("NIMCLASS_BROWSER"), *BROWSER_NAMES))
    return next(filter(None, map(shutil.which, names)), None)


def left_out(config):
    """Markers, each with what would bring its tests back."""
    markers = {}
    if not os.environ.get("DATABASE_URL"):
        markers["postgres"] = "name a PostgreSQL database in DATABASE_URL"
    if not find_browser() and not config.getoption("strict_run"):
        markers["browser"] = "install Chromium, or name it in NIMCLASS_BROWSER"
    if sys.platform != "linux":
        markers["linux"] = "use Linux"
    if not os.environ.get("NIMCLASS_SLIDES_IN"):
        markers["all_slides"] = "name a language, ru or en, in NIMCLASS_SLIDES_IN"
    return markers


def pytest_addoption(parser):
    parser.addoption(
        "--strict-run", action="store_true", help="fail on a skipped test or a missing browser"
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    markers = left_out(config)
    dropped = {item for item in items if any(map(item.get_closest_marker, markers))}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("strict_run"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which --strict-run does not allow: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def pytest_terminal_summary(terminalreporter, config):
    for marker, remedy in left_out(config).items():
        terminalreporter.write_line(
            f"Tests marked '{marker}' were left out. To run them, {remedy}."
        )

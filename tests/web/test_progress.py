"""Long work shows how far it has come: on a teacher's page, and on a terminal."""

import sys
import time
from threading import Event

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from nimclass import progress
from nimclass.cli.console import progress_shown
from nimclass.progress import counted, watched
from tests.browser.support import PHONE, PROJECTOR


def test_only_the_outer_loop_counts():
    with watched() as work:
        seen = [(work.done, work.total) for _outer in counted("abc") for _inner in counted("de")]
        assert seen == [(0, 3), (0, 3), (1, 3), (1, 3), (2, 3), (2, 3)]
        assert [work.total for _item in counted(iter("xy"), 2)] == [2, 2]
        assert (work.total, work.text) == (0, "")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_command_shows_its_progress_only_to_a_terminal(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "SLOW_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    shown, deadline = "", time.monotonic() + (30 if is_terminal else 0.5)
    with progress_shown():
        for item in counted("ab"):
            while item == "b" and "1 of 2" not in shown and time.monotonic() < deadline:
                shown += capsys.readouterr().err
                time.sleep(0.02)
    assert ("Working: 1 of 2" in shown) == bool(shown) == is_terminal


@pytest.mark.parametrize(
    ("size", "language", "words"),
    [(PROJECTOR, "en", "Working: 12 of 50"), (PHONE, "ru", "Идёт расчёт: 12 из 50")],
)
def test_a_teacher_sees_her_own_slow_download_until_it_ends(
    device, teacher, colleague, monkeypatch, size, language, words
):
    may_go_on, told_to_others = Event(), []

    def slowly(_problem_set):
        for number in counted(range(50)):
            assert number != 12 or may_go_on.wait(60)
        return b"The file"

    def on_change(shown):
        if shown == words:
            told_to_others.append(colleague.get(reverse("progress")).json()["total"])
            may_go_on.set()

    monkeypatch.setattr("experiments.homework.views.homework_file", slowly)
    page = device(size, language=language, teacher=teacher)
    page.goto(reverse("problem-set", args=["exam"]))
    # The page cannot be asked while it waits for the next one, so it reports by itself.
    page.on("console", lambda message: on_change(message.text))
    page.evaluate("""() => {
        const report = () => working.hidden || console.log(working.innerText.trim());
        new MutationObserver(report).observe(working, { childList: true, subtree: true });
    }""")
    with page.expect_download():
        page.locator(f"[href='{reverse('homework', args=['exam'])}']").click(no_wait_after=True)
    expect(page.locator("#working")).to_be_hidden()
    assert set(told_to_others) == {0}

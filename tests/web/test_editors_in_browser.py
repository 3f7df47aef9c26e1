"""The editors of a plan and of a problem set, which are one ListEditor."""

from types import SimpleNamespace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from experiments.models import Plan, SavedSet
from experiments.plans.selectors.plans import stored_plan
from experiments.plans.services import create_plan
from experiments.problems.services import create_set
from nimclass.plans import LessonPlan
from nimclass.problems import ProblemSet
from tests.browser.support import PHONE, PROJECTOR, assert_fits, follow, screenshot


@pytest.fixture(params=["plan", "set"])
def editor(request, server, teacher):
    """An empty list: its page, the field of an item's start, and a function for the stored ones."""
    if request.param == "plan":
        url = reverse("plan-edit", args=[create_plan(teacher, LessonPlan("Friday", "", [])).pk])
        field, items = "starts", lambda: stored_plan(Plan.objects.get()).rounds
    else:
        url = reverse("problem-set", args=[create_set(teacher, ProblemSet("Friday")).pk])
        field, items = "start", lambda: SavedSet.objects.get().problem_set.problems
    return SimpleNamespace(
        name=request.param,
        url=url,
        field=f"[name={field}]",
        heaps=lambda: [item.card.heaps[0] for item in items()],
    )


def open_new(page, editor):
    page.goto(editor.url)
    follow(page.locator("a[href$='round=new'], a[href$='/problem/']"))


def save(page, editor, heap):
    page.locator(editor.field).fill(str(heap))
    follow(page.locator("main form .primary"))


@pytest.mark.parametrize("fetched_afresh", [False, True])
def test_back_adds_another_item_but_not_the_same_one(teacher_page, editor, fetched_afresh):
    page = teacher_page
    if fetched_afresh:
        page.route("**/*", lambda route: route.continue_())  # which turns the cache off
    open_new(page, editor)
    for heap in (5, 5, 7, 7, 5):
        save(page, editor, heap)
        page.go_back()
    assert editor.heaps() == [5, 7]
    open_new(page, editor)
    save(page, editor, 5)
    assert editor.heaps() == [5, 7, 5]


def test_a_double_click_and_a_lost_reply_each_add_one_item(teacher_page, server, editor):
    def lose_reply(route):
        request = route.request
        if request.method != "POST":
            return route.continue_()
        url = request.url.replace(server.origin, f"http://127.0.0.1:{server.port}")
        headers = request.all_headers() | {"host": server.origin.removeprefix("http://")}
        route.fetch(url=url, headers=headers, max_redirects=0)
        return route.abort()

    page = teacher_page
    open_new(page, editor)
    page.locator(editor.field).fill("5")
    with page.expect_navigation():
        page.locator("main form .primary").dblclick()
    assert editor.heaps() == [5]

    open_new(page, editor)
    page.locator(editor.field).fill("7")
    page.route("**/*", lose_reply)
    with page.expect_event("framenavigated"):
        page.locator("main form .primary").click()
    page.wait_for_load_state()
    assert editor.heaps() == [5, 7]
    page.unroute("**/*")
    page.reload()  # sends the form again
    expect(page.locator("[value=remove]")).to_have_count(2)
    assert editor.heaps() == [5, 7]


@pytest.mark.parametrize(
    ("size", "language"), [(PHONE, "ru"), (PROJECTOR, "en"), (PHONE, "en"), (PROJECTOR, "ru")]
)
def test_a_second_tab_neither_replaces_nor_removes_unasked(device, teacher, editor, size, language):
    def look(page, what):
        assert_fits(page)
        screenshot(page, f"{editor.name}-{what}-{size['width']}-{language}")

    page = device(size, language=language, teacher=teacher)
    for heap in (5, 7):
        open_new(page, editor)
        save(page, editor, heap)
    editing, removing = page.context.new_page(), page.context.new_page()
    removing.on("dialog", lambda dialog: dialog.accept())
    removing.goto(editor.url)
    for tab in (editing, page):
        tab.goto(editor.url)
        follow(tab.locator("form:has([value=remove]) a").first)
    save(page, editor, 6)
    follow(page.locator("[value=down]").first)

    save(editing, editor, 9)
    expect(editing.locator("main form .notice.bad")).to_be_visible()
    look(editing, "conflict")
    follow(removing.locator("[value=remove]").first)
    expect(removing.locator(".messages")).to_be_visible()
    look(removing, "list")
    assert editor.heaps() == [7, 6]

    follow(editing.locator("main form .primary"))
    follow(removing.locator("[value=remove]").first)
    assert editor.heaps() == [9]

"""The results pages and the report, with their charts really drawn."""

from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from experiments.models import Match
from nimclass.plans import simulate_plan
from nimclass.records import read_records
from tests.browser.support import PHONE, PROJECTOR, assert_accessible, assert_fits, screenshot
from tests.results.lessons import EXAMPLE, WALL, records_of, store_votes, stored_lesson

MARKUP = '<a href="/x">A</a></script>'
LONG_NAME = " Константинопольская-Преображенская Александра"
A4_WITHIN_MARGINS = {"width": 672, "height": 1001}


def assert_charts_are_drawn(page):
    for folded in page.locator("details.block > summary").all():
        folded.click()
    charts = page.locator(".chart")
    assert charts.count()
    expect(page.locator(".chart:has(.main-svg .trace, .hm)")).to_have_count(charts.count())


@pytest.mark.parametrize(("size", "language"), [(PHONE, "ru"), (PROJECTOR, "en")])
def test_the_results_have_their_charts(device, teacher, size, language):
    lesson = stored_lesson(teacher, WALL)
    store_votes(lesson.rounds.first(), "luck", "luck", "first", "second")
    page = device(size, language=language, teacher=teacher, dark=size == PHONE)
    page.goto(reverse("analytics", args=[lesson.pk]))
    assert_charts_are_drawn(page)
    page.locator(".pupil-ways summary").first.click()
    screenshot(page, f"results-{language}")
    assert_fits(page)
    assert_accessible(page)


def test_a_telling_move_opens_its_replay_at_that_move(teacher_page, teacher):
    lesson = stored_lesson(teacher, records_of(*["take-five,A,B,20 > 19 > 14 > 13,,"] * 3))
    teacher_page.goto(reverse("analytics-question", args=[lesson.pk, "pupils"]))
    teacher_page.locator(".pupil-ways summary").first.click()
    teacher_page.get_by_role("link", name="(14) → (13)").click()
    expect(teacher_page.locator("[data-part=caption]")).to_have_text("Move 3 · A")


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_the_first_screen_has_the_verdict_and_the_three_rows_before_plotly(device, teacher, size):
    page = device(size, language="ru", teacher=teacher)
    page.route("**/plotly.min.js*", lambda route: None)  # it never comes
    address = reverse("analytics", args=[stored_lesson(teacher, EXAMPLE).pk])
    page.goto(address, wait_until="domcontentloaded")
    expect(page.locator("#chance h2")).to_be_in_viewport(ratio=1)
    expect(page.locator(".three-rows").first).to_be_in_viewport(ratio=1)


def test_a_report_that_is_printed_before_plotly_has_come_has_the_tables(teacher_page, teacher):
    page, waiting = teacher_page, []
    page.route("**/plotly.min.js*", lambda route: waiting.append(route))
    with page.expect_request("**/plotly.min.js*"):
        address = reverse("analytics-report", args=[stored_lesson(teacher, WALL).pk])
        page.goto(address, wait_until="domcontentloaded")
    page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#first-player table")).to_be_visible()
    waiting.pop().continue_()
    assert_charts_are_drawn(page)
    expect(page.locator("#first-player table")).to_be_hidden()


def test_page_one_of_the_report_stands_alone_and_no_table_is_cut(device, teacher):
    records = [
        replace(game, first=f"{game.first}{LONG_NAME}", round=str(number % 13))
        for number, game in enumerate(simulate_plan("is-it-chance", 6, "typical", 0))
        if not game.computer
    ]
    page = device(A4_WITHIN_MARGINS, language="ru", teacher=teacher)
    page.emulate_media(media="print")
    page.goto(reverse("analytics-report", args=[stored_lesson(teacher, records).pk]) + "?names=on")
    first = page.locator(".first-page")
    for part in ("#question", "#chance .three-rows", "#rule", "#learning .three-rows"):
        expect(first.locator(part).first).to_be_visible()
    expect(first).to_be_in_viewport(ratio=1)
    expect(page.locator("#pupils thead th").last).to_be_visible()
    assert_fits(page)


def test_no_printed_chart_is_parted_from_its_heading(device, teacher):
    lesson = stored_lesson(teacher, simulate_plan("misere", 28, "typical", 0))
    page = device(A4_WITHIN_MARGINS, teacher=teacher)
    page.emulate_media(media="print")
    page.goto(reverse("analytics-report", args=[lesson.pk]))
    assert_charts_are_drawn(page)
    # Columns break as pages do, and a script can see where.
    parted = """height => {
        const style = `columns: 1; column-fill: auto; height: ${height}px`;
        document.querySelector(".document").style.cssText = style;
        return [...document.querySelectorAll(".opening")].some((o) => o.getClientRects()[1]);
    }"""
    assert not any(page.evaluate(parted, height) for height in range(800, 1100, 20))


def test_a_long_label_keeps_its_count_on_a_phone(device, teacher):
    lesson = stored_lesson(teacher, EXAMPLE, class_name="Седьмой математический")
    page = device(language="ru", teacher=teacher)
    page.goto(reverse("analytics-compare", query={"lesson": lesson.pk, "by": "lesson"}))
    chart = page.locator("#win-rates .chart")
    label, room = chart.locator(".annotation-text").bounding_box(), chart.bounding_box()
    assert label["x"] + label["width"] <= room["x"] + room["width"]


def test_a_name_stays_text_in_a_chart_and_the_chart_downloads(teacher_page, teacher):
    lesson = stored_lesson(teacher, EXAMPLE[24:25], class_name=MARKUP)
    teacher_page.goto(reverse("analytics-compare", query={"lesson": lesson.pk, "by": "class"}))
    expect(teacher_page.locator(".chart").first).to_contain_text(MARKUP)
    expect(teacher_page.locator(".chart a")).to_have_count(0)
    with teacher_page.expect_download() as download:
        teacher_page.get_by_role("button", name="Save as image").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_chart_keeps_its_room_when_the_window_is_resized(teacher_page, teacher):
    teacher_page.goto(reverse("analytics", args=[stored_lesson(teacher, WALL).pk]))
    chart = teacher_page.locator(".chart").first
    drawing = chart.locator(".main-svg").first
    width, height = drawing.get_attribute("width"), drawing.bounding_box()["height"]
    teacher_page.set_viewport_size({"width": 700, "height": 720})
    expect(drawing).not_to_have_attribute("width", width)
    assert drawing.bounding_box()["height"] == height > 100


def test_the_downloaded_report_needs_no_server(teacher_page, teacher, device):
    lesson = stored_lesson(teacher, EXAMPLE)
    teacher_page.goto(reverse("analytics-report", args=[lesson.pk]))
    assert_charts_are_drawn(teacher_page)
    assert_accessible(teacher_page)
    with teacher_page.expect_download() as download:
        teacher_page.get_by_role("button", name="Download as one page").click()

    page, requests = device(PROJECTOR), []
    page.on("request", lambda request: requests.append(request.url))
    page.set_content(download.value.path().read_text(encoding="utf-8"))
    assert_charts_are_drawn(page)
    expect(page.locator("#chance h3")).to_have_text("This is not chance.")
    assert requests == []


def test_a_download_follows_an_unapplied_filter_and_back_shows_fresh_figures(teacher_page, teacher):
    page, lesson = teacher_page, stored_lesson(teacher, EXAMPLE[:36])
    page.goto(reverse("analytics-question", args=[lesson.pk, "pupils"]))
    expect(page.locator(".pupil-ways")).to_be_visible()
    page.get_by_label("Round", exact=True).select_option(index=2)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert {record.round for record in read_records(download.value.path().read_bytes())} == {"2"}

    page.goto(reverse("lesson-games", args=[lesson.pk]))
    Match.objects.update(excluded=True)
    page.go_back()
    expect(page.locator("#totals")).to_contain_text("Excluded36")

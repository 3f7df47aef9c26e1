import pytest
from playwright.sync_api import expect

from experiments.models import Attendance
from experiments.web import backing_up
from tests.browser.phones import phone_of
from tests.browser.support import (
    PHONE,
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
)
from tests.classroom import join_all


@pytest.mark.parametrize(("language", "size"), [("en", PROJECTOR), ("ru", PHONE)])
def test_download_and_restore_in_mid_lesson(device, teacher, lesson, folder, language, size):
    backing_up.back_up_if_due()
    page = device(size, language=language, teacher=teacher)
    page.goto("/account/")
    follow(page.locator("main a[href='/backups/']"))
    with page.expect_download() as download:
        page.locator("a[href$='/download/']").click()
    phone = phone_of(device, *join_all(lesson, "Anna"))
    expect(phone.locator("#screen")).to_contain_text("Anna")
    assert_accessible(page)
    assert_fits(page)
    screenshot(page, f"backups-{language}")

    page.locator("input[type=file]").set_input_files(download.value.path())
    page.locator("main form[enctype] button").click()
    expect(page.locator("td .error")).to_have_text("1")
    assert_accessible(page)
    assert_fits(page)
    screenshot(page, f"restore-{language}")
    page.locator(".button.danger").dblclick()

    expect(page.locator(".notice.success")).to_be_visible()
    expect(phone.locator("#play")).to_have_count(0)
    assert not Attendance.objects.exists()
    assert [each.occasion for each in folder.backups()] == ["before-restore", "uploaded", "daily"]


def test_any_other_large_file_is_told_its_size_and_the_limit(teacher_page, server, school_class):
    page = teacher_page
    for megabytes in (3, 25):
        file = {"name": "video.csv", "mimeType": "text/csv", "buffer": bytes(megabytes * 2**20)}
        refusal = f"it has {megabytes} MB, and the limit is 2 MB"
        page.goto(server.url("class-pupils", school_class.pk))
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator("#preview")).to_contain_text(refusal)
        page.goto(server.url("games-import"))
        page.locator("[type=file]").set_input_files(file)
        follow(page.locator("main form button").first)
        expect(page.locator("main")).to_contain_text(refusal)

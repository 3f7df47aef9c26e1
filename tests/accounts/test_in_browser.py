import pytest
from playwright.sync_api import expect

from experiments.accounts.services import first_invitation, invite, set_password
from tests.browser.support import (
    PHONE,
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
)

PASSWORD = "three heaps of stones"


@pytest.mark.parametrize(("language", "size"), [("en", PROJECTOR), ("ru", PHONE)])
def test_the_first_teacher_invites_a_colleague_who_signs_in(device, server, language, size):
    def check(page, name):
        assert_fits(page)
        assert_accessible(page)
        screenshot(page, f"accounts-{name}-{language}")

    def submit(page, **fields):
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    first = device(size, language=language)
    first.goto(server.url("sign-in"))
    check(first, "no-teacher")
    first.goto(server.url("welcome", first_invitation().token))
    check(first, "welcome")
    submit(first, username="first", password1=PASSWORD, password2=PASSWORD)
    expect(first).to_have_url(server.url("home"))

    first.goto(server.url("account"))
    follow(first.locator("[action$='invitations/'] button"))
    copy = first.locator("[data-copy]")
    copy.click()
    expect(copy).to_have_text(copy.get_attribute("data-copied"))
    check(first, "account")
    link = first.locator("input[readonly]").input_value()

    second = device(size, language=language, dark=True)
    second.goto(link)
    submit(second, username="<b>second", password1=PASSWORD, password2=PASSWORD)
    second.goto(server.url("account"))
    second.locator("[action$='sign-out/'] button").click()
    expect(second).to_have_url(server.url("home"))
    assert second.goto(link).status == 404
    check(second, "used")

    second.goto(server.url("account"))
    submit(second, username="<b>second", password="wrong")
    expect(second.get_by_role("alert")).to_be_visible()
    second.locator("main summary").click()
    check(second, "sign-in")
    submit(second, password=PASSWORD)
    expect(second.locator("h1")).to_have_text("<b>second")

    assert first.goto("/nowhere/").status == 404
    check(first, "not-found")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_assistant_accepts_on_a_phone_and_comes_back(device, server, school_class, language):
    def check(page, name):
        assert_fits(page)
        assert_accessible(page)
        screenshot(page, f"accounts-{name}-{language}")

    set_password(school_class.teacher, PASSWORD)
    laptop = device(PROJECTOR, language=language, teacher=school_class.teacher)
    phone = device(PHONE, language=language, extra_http_headers={"X-Forwarded-For": "192.168.1.9"})
    phone.goto(server.url("welcome", invite(school_class.teacher, school_class).token))
    check(phone, "welcome-elsewhere")
    phone.locator("[name=username]").fill("Vera")
    follow(phone.locator("main button"))
    password = phone.locator("main code").inner_text()
    check(phone, "first-password")
    follow(phone.locator("[action$='sign-out/'] button"))
    phone.goto(server.url("account"))
    expect(phone.locator("[type=password]")).to_have_count(0)
    check(phone, "sign-in-elsewhere")

    laptop.goto(server.url("account"))
    check(laptop, "own-computer")
    follow(laptop.locator("main a[href='/sign-in/']"))
    laptop.locator("[name=username]").fill("Vera")
    laptop.locator("[name=password]").fill(password)
    follow(laptop.locator("[name=for_device]"))
    laptop.locator("main summary").click()
    check(laptop, "link")

    phone.goto(laptop.locator("#link").input_value())
    check(phone, "enter")
    phone.locator("main button").dblclick()
    expect(phone.locator("main")).to_contain_text("7B")
    laptop.goto(server.url("account"))
    expect(laptop.locator("h1")).to_have_text("teacher")

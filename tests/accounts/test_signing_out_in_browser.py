import re

from playwright.sync_api import expect

from experiments.accounts.services import set_password
from tests.browser.support import PROJECTOR, follow

PASTED = "Name;E-mail;Born\nAnna Orlova;anna@school.example;2014-03-01"
STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


def paste_class_list(page, server, lesson):
    page.goto(server.url("class-pupils", lesson.school_class_id))
    page.locator("[name=text]").fill(PASTED)
    expect(page.locator("#preview")).to_contain_text("Anna Orlova")


def test_a_class_list_is_never_stored_and_an_older_releases_goes(teacher_page, server, lesson):
    page = teacher_page
    page.goto("/")
    for key, value in {"list": {"text": [PASTED]}, "round": {"starts": ["44, 44"]}}.items():
        page.evaluate(
            "([key, value]) => localStorage.setItem(key, JSON.stringify({value, at: Date.now()}))",
            [f"nimclass.draft.{key}", value],
        )
    paste_class_list(page, server, lesson)
    assert "Orlova" not in page.evaluate(STORED)
    assert "44, 44" in page.evaluate(STORED)


def test_signing_out_leaves_nothing_in_storage_tabs_or_history(device, teacher, server, lesson):
    set_password(teacher, "three heaps of stones")
    page = device(PROJECTOR, teacher=teacher)
    other_tab = page.context.new_page()
    paste_class_list(other_tab, server, lesson)
    page.goto(server.url("round-new", lesson.pk))
    page.locator("[name=starts]").fill("44, 44")
    assert "44, 44" in page.evaluate(STORED)
    paste_class_list(page, server, lesson)

    page.goto(server.url("account"))
    follow(page.locator("[action$='sign-out/'] button"))

    assert "44, 44" not in page.evaluate(STORED)
    expect(other_tab).to_have_url(re.compile("/sign-in/"))
    for _page in ("account", "class list", "round"):
        page.go_back()
        expect(page).to_have_url(re.compile("/sign-in/"))

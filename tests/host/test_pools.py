import asyncio
import threading

import pytest
from django.conf import settings
from django.urls import reverse

from experiments.live.workers import SOLVER_THREADS, solver_pool
from nimclass.asgi import application
from nimclass.host.guards import MAX_REQUEST_MEGABYTES
from nimclass.host.pools import pool
from tests.threads import PATIENCE_SECONDS, held
from tests.visits import request, visit

pytestmark = pytest.mark.django_db(transaction=True)

MEGABYTE = {"type": "http.request", "body": bytes(2**20), "more_body": True}
LAST_PART = {"type": "http.request", "body": b"end"}


class Site:
    """A WSGI application that answers with the body, once it is let go."""

    def __init__(self):
        self.begun, self.let_go = [], threading.Event()

    def __call__(self, environ, start_response):
        self.begun.append(environ)
        self.let_go.wait(PATIENCE_SECONDS)
        start_response("200 OK", [])
        return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]


async def let_others_run():
    for _turn in range(20):
        await asyncio.sleep(0)


def test_a_request_that_is_still_arriving_takes_no_thread():
    (site := Site()).let_go.set()
    pages = pool(site, threads=1)

    async def both():
        slow = asyncio.create_task(request(pages, "/slow/", "POST", [MEGABYTE]))
        await let_others_run()
        whole = await request(pages, "/whole/", "POST", [MEGABYTE, LAST_PART])
        slow.cancel()
        return whole

    assert asyncio.run(both()).body == MEGABYTE["body"] + b"end"
    assert [each["PATH_INFO"] for each in site.begun] == ["/whole/"]


def test_nothing_is_built_for_a_visitor_who_has_left():
    pages = pool(site := Site(), threads=1)

    async def three():
        asked = asyncio.gather(
            request(pages, "/first/"),
            request(pages, "/left/", parts=[LAST_PART, {"type": "http.disconnect"}]),
            request(pages, "/waits/"),
        )
        await let_others_run()
        site.let_go.set()
        return await asked

    assert [bool(answer) for answer in asyncio.run(three())] == [True, False, True]
    assert [each["PATH_INFO"] for each in site.begun] == ["/first/", "/waits/"]


def test_a_visitor_cannot_pass_for_the_proxy():
    (site := Site()).let_go.set()
    visit(pool(site, threads=1), "/", raw_headers=[(b"x_forwarded_proto", b"https")])
    assert "HTTP_X_FORWARDED_PROTO" not in site.begun[0]


def test_a_huge_request_is_refused_in_words_though_it_never_ends():
    parts = [MEGABYTE] * (MAX_REQUEST_MEGABYTES + 1)
    answer = visit(application, "/sign-in/", "POST", parts, accept_language="ru")
    assert answer.status == 413
    assert "Слишком большой объём" in answer.body.decode()


@pytest.mark.parametrize(
    "page",
    [
        reverse("game", args=["nim"]),
        reverse("practice", args=["nim"]),
        reverse("shared-game", args=["key"]),
        reverse("round-explorer", args=[1]),
        reverse("round-practice", args=[1]),
        reverse("game-preview"),
    ],
)
def test_a_page_that_solves_waits_for_the_solver_and_holds_up_no_other(page):
    async def both():
        with held(solver_pool, SOLVER_THREADS):
            solving = asyncio.create_task(request(application, page))
            others = [await request(application, each) for each in ("/healthz", "/join/")]
            assert not solving.done()
        return await solving, others

    solved, others = asyncio.run(both())
    assert solved.status < 500
    assert [each.status for each in others] == [200, 200]


def test_a_thread_keeps_no_language_from_the_last_visitor():
    address = f"/nowhere/?refresh={settings.RELEASE}"
    assert b'<html lang="ru">' in visit(application, address, accept_language="ru").body
    assert b'<html lang="en">' in visit(application, address).body

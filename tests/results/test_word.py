import struct
import zlib
from base64 import b64encode
from dataclasses import replace
from io import BytesIO

import docx
import pytest
from django.urls import reverse

from experiments.models import Match
from nimclass.report.pictures import DATA_URL, SIGNATURE, read_picture
from nimclass.report.research_paper import research_paper
from nimclass.stats import analyse
from tests.results.lessons import EXAMPLE, get, stored_lesson

MISSING = "This chart is missing"


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width=200, height=100, rows=100, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, 6))
    pixels = chunk(b"IDAT", zlib.compress(bytes(rows * (1 + 4 * width))))
    return SIGNATURE + header + extra + pixels + chunk(b"IEND")


def data_url(content):
    return DATA_URL + b64encode(content).decode()


def download(desk, lesson, pictures=None, **query):
    response = desk.post(reverse("analytics-word", args=[lesson.pk], query=query), pictures)
    assert response["Content-Disposition"].endswith('report.docx"')
    return docx.Document(BytesIO(response.content))


def text_of(document):
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(each.text for each in document.paragraphs), *cells])


def test_the_paper_has_the_results_and_leaves_the_thinking_to_its_author(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE)
    charts = get(desk, lesson, "analytics-charts").json()
    paper = download(desk, lesson, dict.fromkeys(charts, data_url(png())))
    assert len(paper.inline_shapes) == len(charts) > 2
    assert MISSING not in text_of(paper)
    lines = [each.text for each in paper.paragraphs]
    for own, following in [("2. Hypothesis", "3. Method"), ("5. Conclusion", "6. Limits")]:
        prompt, room = lines[lines.index(own) + 1 : lines.index(following)]
        assert (prompt[:20], room) == ("[Write this yourself", "")
    wins = analyse(EXAMPLE).outcomes
    title, count, *_rest = (" ".join(cell.text.split()) for cell in paper.tables[1].rows[1].cells)
    assert (title, count) == ("Wins", f"{wins.hits} of {wins.n}")
    first_page = "\n".join(lines[: lines.index("1. Question")])
    for part in ("This is not chance.", "The rule that was explained", "What changed?"):
        assert part in first_page
    assert not paper.sections[0].header.paragraphs[0].text


def test_a_table_stands_in_for_a_picture_that_is_absent_damaged_or_outdated(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE[:20])
    charts = get(desk, lesson, "analytics-charts").json()
    for pictures in (None, dict.fromkeys(charts, data_url(png()[:-20]))):
        paper = download(desk, lesson, pictures)
        assert not paper.inline_shapes
        assert text_of(paper).count(MISSING) == len(charts) == len(paper.tables) - 2
    Match.objects.filter(pk__in=Match.objects.order_by("pk").values("pk")[:9]).update(excluded=True)
    assert MISSING in text_of(download(desk, lesson, dict.fromkeys(charts, data_url(png()))))


def test_pupils_are_named_only_on_request(desk, teacher):
    lesson, name = stored_lesson(teacher, EXAMPLE[:5]), EXAMPLE[0].first
    assert name in text_of(download(desk, lesson, names="on"))
    assert name not in text_of(download(desk, lesson))
    assert name not in text_of(download(desk, lesson, names="on", anonymous="on"))


def test_simulated_games_are_labelled_on_every_page_in_its_language(desk, teacher):
    desk.cookies["django_language"] = "ru"
    lesson = stored_lesson(teacher, EXAMPLE[:5], simulated=True)
    paper = docx.Document(BytesIO(get(desk, lesson, "analytics-word").content))
    assert "программа" in paper.sections[0].header.paragraphs[0].text
    assert "2. Гипотеза" in text_of(paper)


def test_users_text_stays_text():
    records = [replace(each, first="<w:p>&amp;\x00\x1b\ufffeAnna") for each in EXAMPLE[:5]]
    content = research_paper(analyse(records), "7\x0bB </w:t>\ud800", {}, names=True)
    text = text_of(docx.Document(BytesIO(content)))
    assert "7 B </w:t>" in text
    assert "<w:p>&amp;   Anna" in text


def test_a_lesson_with_no_games_has_a_paper(desk, empty_lesson):
    assert "No games to judge yet." in text_of(download(desk, empty_lesson))


def test_a_picture_keeps_only_its_pixels():
    assert read_picture(data_url(png(extra=chunk(b"tEXt", b"Author\0Anna")))) == png()


@pytest.mark.parametrize(
    "content",
    [b"", b"<svg/>", png()[:-12], png(rows=99), png(rows=101), png(width=5_000), png(height=0)],
    ids=["empty", "no PNG", "no end", "short", "long", "huge", "flat"],
)
def test_what_is_no_whole_picture_is_refused(content):
    assert read_picture(data_url(content)) is None


def test_any_damaged_byte_is_noticed():
    whole = png()
    for at in range(len(whole)):
        assert not read_picture(data_url(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]))
    assert read_picture("картинка") is None

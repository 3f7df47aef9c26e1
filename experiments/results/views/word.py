"""The report as a Word file. The page fetches its charts, draws them, and posts the pictures."""

from django.http import HttpResponse, JsonResponse

from experiments.results.views.page import Page, results_page, with_page
from experiments.results.views.takeaways import file_name
from experiments.web.downloads import attachment
from nimclass.report import research_paper

LONGEST_TITLE, LONGEST_QUESTION = 200, 1_000


@results_page
def charts(page: Page) -> HttpResponse:
    return JsonResponse(research_paper.charts(page.analysis))


@with_page
def download(page: Page) -> HttpResponse:
    sent = page.request.POST.dict()
    content = research_paper.research_paper(
        page.analysis,
        page.description,
        sent,
        names=page.names_pupils,
        title=" ".join(sent.get("title", "").split())[:LONGEST_TITLE],
        question=" ".join(sent.get("question", "").split())[:LONGEST_QUESTION],
    )
    return attachment(content, file_name(page, "report.docx"))

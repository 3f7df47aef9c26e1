"""The report as a page. Its first sheet stands alone, and the method comes last."""

from importlib.resources import files

from nimclass.i18n import get_language, pgettext
from nimclass.i18n import gettext as _
from nimclass.markup import Html, join, tag
from nimclass.report import chance, contents, explanations, pupils
from nimclass.report.verdict import simulated_notice
from nimclass.resources import PACKAGE_DIR
from nimclass.stats import Analysis

PLOTLY_JS = files("plotly") / "package_data" / "plotly.min.js"


def document(analysis: Analysis, subtitle: str = "", *, names: bool = False) -> Html:
    """It names no pupil, unless `names` asks for a section that lists them."""
    results = [*contents.later_pages(analysis), *([pupils.listed(analysis)] if names else [])]
    sections = {
        pgettext("report", "Results"): join(block.printed() for block in results),
        pgettext("report", "Limits"): tag(
            "ul", (tag("li", limit) for limit in contents.limits(analysis))
        ),
        pgettext("report", "Method"): _method(analysis),
    }
    header = tag(
        "header",
        tag("h1", contents.title()),
        tag("p", subtitle, class_="muted") if subtitle else None,
        tag("p", simulated_notice(), class_="notice warn") if analysis.simulated else None,
    )
    first_page = (block.printed() for block in contents.first_page(analysis))
    return tag(
        "article",
        tag("div", header, first_page, class_="first-page"),
        ([tag("h2", title), content] for title, content in sections.items() if content),
        class_="document",
    )


def standalone_page(analysis: Analysis, subtitle: str = "", *, names: bool = False) -> str:
    """The report as one file that needs no server and no network."""
    body = document(analysis, subtitle, names=names)
    scripts = [
        tag("script", Html(PLOTLY_JS.read_text(encoding="utf-8"))),
        tag("script", _static("js/charts.js"), type="module"),
    ]
    head = tag(
        "head",
        Html('<meta charset="utf-8">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        Html('<link rel="icon" href="data:,">'),
        tag("title", contents.title()),
        tag("style", _static("css/site.css"), _static("css/results.css")),
    )
    page = tag("body", tag("main", body), scripts if 'class="chart"' in body else None)
    return "<!doctype html>\n" + tag("html", head, page, lang=get_language())


def _static(name: str) -> Html:
    return Html((PACKAGE_DIR / "static" / name).read_text(encoding="utf-8"))


def _method(analysis: Analysis) -> Html:
    games = contents.games_table(analysis)
    return join(
        (tag("p", paragraph) for paragraph in contents.method(analysis)),
        games.html(_("Games played")) if games.rows else None,
        explanations.evidence().paragraphs(),
        (block.printed() for block in chance.scores(analysis)),
        explanations.rolls().paragraphs() if analysis.has_roll else None,
        explanations.comparison().paragraphs() if analysis.comparison else None,
        explanations.skill().paragraphs()
        if analysis.learning and not analysis.comparison
        else None,
        explanations.ways().paragraphs() if any(analysis.ways.values()) else None,
    )

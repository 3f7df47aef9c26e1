"""plotly.js, from the installed Python package."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from nimclass.report.document import PLOTLY_JS

YEAR = 365 * 24 * 60 * 60


@require_safe
@gzip_page
@cache_control(public=True, max_age=YEAR, immutable=True)
def script(request: HttpRequest) -> HttpResponse:
    """Serves plotly.js to be cached for good: pages put its version in the address."""
    return HttpResponse(PLOTLY_JS.read_bytes(), content_type="text/javascript; charset=utf-8")

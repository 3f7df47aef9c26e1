import gzip

import pytest
from django.templatetags.static import static

from nimclass import resources
from nimclass.asgi import application
from nimclass.host.static_files import CONTENT_TYPES
from nimclass.resources import STATIC_DIR
from tests.visits import visit


def test_the_release_follows_every_file(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "STATIC_DIR", tmp_path)
    script = tmp_path / "js" / "deep.js"
    script.parent.mkdir()
    seen = []
    for text in ("one", "two", "one"):
        script.write_text(text)
        seen.append(resources.release())
    assert seen[0] == seen[2] != seen[1]


def test_every_file_is_served_whole_and_kept_for_good():
    for path in STATIC_DIR.rglob("*.*"):
        address = static(path.relative_to(STATIC_DIR).as_posix())
        plain = visit(application, address)
        packed = visit(application, address, accept_encoding="br, gzip")
        assert resources.release() in address
        assert plain.body == gzip.decompress(packed.body) == path.read_bytes()
        assert plain.headers["content-type"] == CONTENT_TYPES[path.suffix].decode()
        assert "immutable" in packed.headers["cache-control"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "address", [static("none.js"), static("") + "../settings.py", "/static/1.0.0-0/css/site.css"]
)
def test_nothing_else_is_found_there(address):
    assert visit(application, address).status == 404

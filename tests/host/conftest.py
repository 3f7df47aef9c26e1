import pytest

from benchmarks.installation import Installation


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "данные") as made:
        yield made

import pytest

from experiments.accounts.services import set_password
from nimclass.host.datadir import DataDir
from tests.threads import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def folder(transactional_db, settings, tmp_path):
    """A backup waits for open transactions, so these tests have none."""
    settings.DATA_DIR = DataDir(tmp_path / "data")
    settings.DATA_DIR.prepare()
    return settings.DATA_DIR


@pytest.fixture(autouse=True)
def automatic_backups(monkeypatch):
    """They are made here, and waited for however busy the machine is."""
    monkeypatch.setattr("experiments.web.backing_up.WAIT_SECONDS", PATIENCE_SECONDS)


@pytest.fixture
def teacher(teacher):
    set_password(teacher, "three heaps of stones")
    return teacher

import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def default_language():
    """A request through the test client leaves its language active for the tests after it."""
    yield
    translation.deactivate()

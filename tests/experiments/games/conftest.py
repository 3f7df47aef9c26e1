import pytest


@pytest.fixture
def author(client, django_user_model):
    """A teacher, signed in on `client`."""
    user = django_user_model.objects.create_user("author")
    client.force_login(user)
    return user

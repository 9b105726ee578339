import pytest

from support.repository import Repository


@pytest.fixture(params=["system git", "new git"])
def repo(request, tmp_path):
    """Git 2.54 and later take hooks from the config; an older one only from files."""
    return Repository(tmp_path, has_new_git=request.param == "new git")


@pytest.fixture
def shop(tmp_path):
    return Repository(tmp_path)

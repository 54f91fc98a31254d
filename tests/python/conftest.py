import pytest
from support import Commands, Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    """For module-scoped fixtures, which share one loaded store among many tests."""
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"))


@pytest.fixture(scope="session")
def new_commands(new_workspace):
    return lambda: Commands(new_workspace())

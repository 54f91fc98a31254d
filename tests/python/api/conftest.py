import pytest

import slotbook


@pytest.fixture
def store(small):
    """Shared, and so only to be read."""
    return slotbook.open_store(small.workspace.store.path)

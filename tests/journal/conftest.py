import pytest

from tests.journal.desk import Desk


@pytest.fixture
def desk(cast):
    return Desk(cast)

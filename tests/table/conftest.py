import pytest

from tests.table.evening import Evening


@pytest.fixture
def evening(cast, dice):
    return Evening(cast, dice)

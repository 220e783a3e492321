import pytest

from tests.characters.casters import make_priest


@pytest.fixture
def priest(cast):
    return make_priest(cast)

from contextlib import ExitStack

import pytest

from tests.cast import Cast
from tests.server import serving
from tests.sharing.site import Site


@pytest.fixture
def site(transactional_db):
    with serving() as address, ExitStack() as opened:
        yield Site(address, Cast(), opened)

"""docs/limits.md is true: its numbers and messages are read from the page, and tried."""

import copy
import re
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from campaign import quotas
from campaign.live import socket
from dunkel import settings as shipped_settings
from dunkel.server import deadlines, gateway
from dunkel.server.heavy import dispatcher, helper
from tests.limits.probes import Scaled
from tests.limits.sizes import SIZES
from tests.limits.table import NUMBERS, ROWS, says
from tests.limits.test_rates import RATES
from tests.permissions.test_every_route import rolled_back
from tests.test_architecture import LAYERS

ROOT = Path(__file__).parents[2]
# Bounds of ids and columns, of what is shown or worked out, and rules of the game.
REFUSE_NOTHING = {
    "MAX_ID",
    "_MAX_PAYLOAD",
    "MAX_JSON_ID",
    "MAX_STORED_POINTS",
    "MAX_STEPS",
    "MAX_DRAFT_LINES",
    "MAX_ATTRIBUTE_SUM",
}
IN_GOLD = {"MAX_COPPER"}
# They take a real server or a clock. tests/sharing tries them, some at a lower number.
OF_SHARING = {
    "Changes by one member of a campaign, in a minute": shipped_settings.WRITES_PER_MINUTE,
    "Bytes that a member adds in a day, once that is used up": quotas.MAX_BYTES_A_DAY_WHEN_FULL,
    "Seconds that a request or its reply may stand still": deadlines.MAX_SILENCE,
    "Requests of one account or address that wait, in each worker": gateway.MAX_WAITING,
    "Open campaign pages of one account, in each worker": socket.MAX_SOCKETS,
    "Minutes for a picture, conversion or forecast": dispatcher.MAX_MINUTES,
    "Minutes for an archive, an own copy, an adventure or notes": dispatcher.MAX_ARCHIVE_MINUTES,
    "Bytes of memory for a heavy job": helper.MAX_MEMORY,
    "Bytes in a request's headers": deadlines.MAX_HEADER_BYTES,
}


def test_every_row_is_tried():
    assert sorted(ROWS) == sorted([*SIZES, *RATES, *OF_SHARING])
    assert {what: ROWS[what][0] for what in OF_SHARING} == OF_SHARING


def test_the_number_of_every_limit_in_the_code_stands_in_the_table():
    found = {
        (name, getattr(import_module(".".join(file.relative_to(ROOT).with_suffix("").parts)), name))
        for package in LAYERS
        for file in (ROOT / package).rglob("*.py")
        for name in re.findall(r"^(_?MAX_\w+) =", file.read_text(encoding="utf-8"), re.M)
    }
    assert len(found) > 50
    assert {name for name, limit in found if limit not in NUMBERS} <= REFUSE_NOTHING | IN_GOLD


def test_each_limit_is_accepted_and_one_more_is_refused_with_its_message(cast):
    wrong = {}
    for what, probe in SIZES.items():
        (limit, message), lowering = ROWS[what], nullcontext()
        if isinstance(probe, Scaled):
            (limit, lowering), probe = probe.lowered(limit), probe.probe
        outcomes = []
        for size in (limit, limit + 1):
            with rolled_back(), lowering:
                outcomes.append(probe(copy.deepcopy(cast), size))
        if outcomes[0] or not says(message, outcomes[1]):
            wrong[what] = outcomes
    assert not wrong

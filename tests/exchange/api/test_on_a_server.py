"""The manual's script and a fuzzer, against the real server on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from characters.gear.shop import buy_item
from sessions.models import Fight
from tests.exchange.api.bots import token_of
from tests.permissions import operations, routes_adventures, routes_maps, routes_table
from tests.server import serving

EXAMPLES = int(os.environ.get("DUNKEL_FUZZ_EXAMPLES", "3"))
THOROUGH = EXAMPLES >= 10
"""Then every operation is tried, and with invalid requests too."""


@pytest.fixture
def server(transactional_db, settings):
    settings.API_REQUESTS_PER_MINUTE = settings.WRITES_PER_MINUTE = 1_000_000
    with serving() as address:
        yield address


def test_the_manuals_script_plays_one_round(server, cast):
    [script] = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/api.md").read_text(), re.S
    )
    buy_item(cast.gm, cast.character, "weapons", "dagger", gift=True)
    environment = os.environ | {"DUNKEL_TOKEN": token_of(cast.gm), "no_proxy": "127.0.0.1"}
    command = [sys.executable, "-S", "-c", script, server, str(cast.campaign.pk)]

    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    assert run.returncode == 0, run.stderr
    assert "Aslaug attacks" in run.stdout
    assert "attacks Aslaug" in run.stdout
    assert Fight.objects.get().round == 2


def things_in_play(cast):
    """Real ids for those that the fuzzer makes up, so that it gets past the 404."""
    _campaign, uid, item = operations.with_dagger(cast)
    _campaign, map_id, door_id = routes_maps.door(cast)
    routes_table.in_fight(cast)
    foe = str(routes_table.monster(cast).uid)
    return {
        "campaign_id": cast.campaign.pk,
        "character_id": str(uid),
        "creature_id": str(uid),
        "character_ids": [str(uid)],
        "creature_ids": [str(uid)],
        "target_id": foe,
        "target_ids": [foe],
        "item_id": item,
        "roll_id": routes_table.asked(cast)[1],
        "member_id": cast.other.pk,
        "monster_id": str(operations.own_monster(cast)[1]),
        "encounter_id": operations.encounter(cast)[1],
        "session_id": operations.planned(cast)[1],
        "map_id": map_id,
        "door_id": door_id,
        "page_id": routes_adventures.gates_page(cast)[-1],
        "loot_id": routes_adventures.card(cast)[1],
        **{
            f"{each}_id": getattr(routes_adventures, each)(cast)[1]
            for each in ("adventure", "place", "trap", "hoard")
        },
    }


def test_a_fuzzer_gets_no_server_error_and_only_the_replies_described(server, cast):
    real, headers = things_in_play(cast), {"Authorization": f"Bearer {token_of(cast.gm)}"}
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    described = [
        each.ok()
        for each in schemathesis.openapi.from_url(
            f"{server}/api/v1/openapi.json", timeout=120
        ).get_all_operations()
    ]
    statuses = []

    # What deletes comes last, or it would leave the rest only their 404.
    for operation in sorted(described[:: 1 if THOROUGH else 5], key=lambda each: each.method == "delete"):
        modes = schemathesis.GenerationMode if THOROUGH else [schemathesis.GenerationMode.POSITIVE]
        for mode in modes:

            @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
            @given(operation.as_strategy(generation_mode=mode))
            def fuzz(case):
                for values in (case.path_parameters, case.body):
                    if isinstance(values, dict):
                        values.update({name: real[name] for name in values if name in real})
                statuses.append(
                    case.call_and_validate(headers=headers, checks=checks, timeout=120).status_code
                )

            fuzz()

    assert len(described) == len(operations.OPERATIONS)
    assert sum(status < 300 for status in statuses) > len(statuses) / 8

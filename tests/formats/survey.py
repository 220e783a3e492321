"""What a stored dump must still give after every later migration, and how such a dump is written."""

import gzip
import json
import re
import socket
import tempfile
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session

from accounts.models import User
from characters.models import Creature
from dunkel.backup.dump import PORTABLE
from dunkel.database.direct import clients, run_connected, server_major
from dunkel.database.state import data_tables
from rolls.models import Roll
from tests.setup.databases import command, sql

# Lines that only some versions of PostgreSQL accept, and comments that name the one at hand.
_OF_ONE_VERSION = re.compile(r"^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n", re.MULTILINE)


def survey():
    found = {
        "rows": {table: sql(f"SELECT count(*) FROM {table}")[0][0] for table in data_tables()},
        "sheets": {f"{each.pk} {each.name}": _sheet(each) for each in Creature.objects.with_sheets()},
    }
    return json.loads(json.dumps(found, default=sorted))


def _sheet(creature):
    balances = ("points_received", "fate_points", "hero_points", "copper")
    return {
        "numbers": {key: number.total for key, number in creature.sheet.numbers.items()},
        "balances": {name: getattr(creature, name) for name in balances},
        "vitals": asdict(creature.vitals),
        "level": creature.build.level,
        "gear": sorted(
            f"{row.quantity} {row.as_rule().name or row.as_rule().key}" for row in creature.carried
        ),
    }


def freeze_demo(folder):
    command("makemigrations", "--check")
    command("migrate")
    command("demo")
    User.objects.update(password="!")
    Session.objects.all().delete()
    with tempfile.TemporaryFile() as output:
        run_connected(clients(server_major()) / "pg_dump", *PORTABLE, stdout=output)
        output.seek(0)
        dump = _OF_ONE_VERSION.sub("", output.read().decode()).replace("CREATE SCHEMA public;\n", "")
    for local in (str(settings.BASE_DIR), str(settings.DATA_DIR), f"//{socket.gethostname()}"):
        assert local not in dump, f"The dump holds {local}"
    folder = Path(folder)
    expected = json.dumps(survey(), ensure_ascii=False, indent=1, sort_keys=True)
    folder.mkdir(exist_ok=True)
    (folder / "database.json").write_text(f"{expected}\n", encoding="utf-8")
    (folder / "database.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))


def assert_keeps_its_older_rules(campaign):
    """For one of version 1: it has the GM's nod, and fate reaches only the rolls whose rules still stand."""
    rolls = Roll.objects.filter(campaign=campaign, scene=campaign.scene).exclude(step="")
    kinds = set(rolls.values_list("entry__kind", flat=True))
    assert campaign.options.fate_needs_nod
    assert "check" in kinds
    assert kinds.isdisjoint({"assault", "danger", "casting"})

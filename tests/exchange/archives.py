"""Making, opening and altering archives."""

import json
from dataclasses import asdict
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.management import call_command
from django.utils import translation

from campaign.models import Campaign, Role
from characters.loaders import characters_of
from dunkel.demo.table import TOKEN
from exchange.archive.exporting import export_campaign
from exchange.archive.importing import import_campaign
from exchange.archive.personal import export_own
from rules.character_file import summary


def demo_gm():
    call_command("demo", stdout=StringIO())
    return gm_in(Campaign.objects.get(creation_token=TOKEN))


def gm_in(campaign):
    return campaign.members.get(role=Role.GM, user__stands_in_for="")


def exported(member, write=export_campaign):
    file = BytesIO()
    write(member, file)
    return file.getvalue()


def own_copy(member):
    return exported(member, export_own)


def imported(user, content, **options):
    return import_campaign(user, BytesIO(content), **options)


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_in(files, table):
    return [json.loads(line) for line in files[f"tables/{table}.jsonl"].splitlines()]


def with_manifest(files, **changes):
    return files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes).encode()}


def with_row(files, table, changes, place=0):
    rows = rows_in(files, table)
    rows[place] |= changes
    return files | {f"tables/{table}.jsonl": "".join(json.dumps(row) + "\n" for row in rows).encode()}


def essence(content):
    """Without what a move changes: the time, the importer's name, and the line that tells of the import."""
    files = unzipped(content)
    manifest = json.loads(files.pop("manifest.json"))
    tables = {name: rows_in(files, name) for name in manifest["rows"]}
    tables["log"] = [row for row in tables["log"] if row["kind"] != "imported"]
    del tables["seats"][manifest["exported_by"] - 1]["name"]
    return tables | {name: content for name, content in files.items() if not name.startswith("tables/")}


def sheets_of(campaign):
    """Each character's numbers and history as plain data, read by the product and not from an archive."""
    with translation.override("en"):
        sheets = {
            each.name: {
                "numbers": summary(each.sheet),
                "vitals": asdict(each.vitals),
                "purse": {"fate": each.fate_points, "hero": each.hero_points, "copper": each.copper},
                "gear": [f"{item.quantity} {item.label(campaign.book)}" for item in each.carried],
                "spells": [spell.key for spell in each.known_spells.filter(void=False)],
                "history": [f"{entry.created_at:%F %T} {entry}" for entry in each.history.unfiltered()],
            }
            for each in characters_of(campaign, retired_too=True)
        }
    return json.loads(json.dumps(sheets))


def file_sheet(character):
    """What a character file brings along."""
    sheet = sheets_of(character.campaign)[character.name]
    return {"name": character.name} | {key: sheet[key] for key in ("numbers", "purse", "gear", "spells")}

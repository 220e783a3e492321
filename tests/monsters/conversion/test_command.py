"""None of these tests is given a database, so one that touched it would fail."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.monsters.conversion.reading import SAMPLES


def test_all_files_are_printed_as_one_list_whatever_their_names(tmp_path, capsys):
    misnamed = tmp_path / "guard.csv"
    misnamed.write_bytes((SAMPLES / "ferry_guard.json").read_bytes())
    call_command("convert_monsters", misnamed, SAMPLES / "bog_wight.txt")
    guard, wight = json.loads(capsys.readouterr().out)
    assert guard["defence"] == {"normal": 17, "touch": 11, "behind": 15}
    assert guard["attacks"] == [
        {
            "name": "Oar",
            "bonus": 4,
            "damage": "1t6+2",
            "extra_damage": [{"damage": "1t4", "type": "cold", "dc": None, "half": False}],
        },
        {"name": "Pebble", "bonus": 3, "damage": "1"},
    ]
    assert guard["routines"][0][0]["count"] == 2
    assert wight["attributes"]["constitution"] is None
    assert wight["warnings"] == ["Constitution: The creature has none in the source (—)."]


def test_a_file_without_a_monster_fails_with_its_cause_and_the_rest_is_printed(tmp_path, capsys):
    (tmp_path / "letter.txt").write_text("Dear troll")
    with pytest.raises(CommandError) as failure:
        call_command(
            "convert_monsters", tmp_path / "letter.txt", tmp_path / "lost", SAMPLES / "bog_wight.txt"
        )
    assert failure.value.returncode == 1
    assert "letter.txt: No monster was found" in str(failure.value)
    assert "lost: No such file" in str(failure.value)
    assert [entry["name"] for entry in json.loads(capsys.readouterr().out)] == ["Bog Wight"]

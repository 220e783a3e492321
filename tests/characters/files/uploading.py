"""Character files and pictures to upload."""

import json
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pillow_heif import register_heif_opener

from tests.cast import BJORNULF

FLAIL = {
    "name": {"en": "Flail", "sv": "Slaga"},
    "price": 800,
    "martial": True,
    "hands": 1,
    "damage": "2t4",
    "uses": ["melee"],
}


def character_file(**changes):
    """Vigdis: Str −2, Con +1, Dex +2, Wis +1, Cha +1; 6 life, 5 stamina, defence 15."""
    base = {
        "format": "dunkel-character",
        "version": 1,
        "name": "Vigdis",
        "attribute_sum": 3,
        "attributes": BJORNULF,
        "points_received": 8,
        "improvements": [{"key": "stamina", "die": 4}, {"key": "defence"}],
        "armour": "leather",
    }
    return json.dumps(base | changes).encode()


register_heif_opener()


def encoded(image, kind="PNG", **options):
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def picture():
    return encoded(Image.radial_gradient("L"))


def attached(content, name="file"):
    return SimpleUploadedFile(name, content)


def under_bonuses_of(total):
    name = {"en": "SeededDice", "sv": "Tur"}
    amounts = [1000] * (total // 1000) + [total % 1000]
    bonuses = [{"number": "speed", "amount": amount, "label": name} for amount in amounts]
    return character_file(running_effects=[{"name": name, "bonuses": bonuses}])

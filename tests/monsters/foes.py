"""Monsters and stat blocks for the tests. All are made up."""

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from monsters.actions.bestiary import create_monster
from monsters.actions.conversions import start_conversion
from monsters.conversion import convert
from rules.monsters.block import StatBlock
from rules.text import Text

MOSS_BRUTE = """Moss Brute
Large Giant
Hit Dice: 4d8+8 (26 hp)
Initiative: +1
Speed: 30 ft. (6 squares), swim 15 ft.
Armor Class: 16 (-1 size, +1 Dex, +4 natural, +2 heavy wooden shield), touch 10, flat-footed 15
Base Attack/Grapple: +6/+14
Full Attack: Club +9/+4 melee (1d8+4) or rock +6 ranged (1d6+4)
Special Attacks: Breath weapon
Saves: Fort +6, Ref +2, Will plenty
Abilities: Str 19, Dex 12, Con 15, Int —, Wis 10, Cha 7
Feats: Improved Initiative
Challenge Rating: 3
"""

EMBER_FAN = """Ember Fan
Evocation [Fire]
Level: Sor/Wiz 2, Clr 3
Components: V, S
Range: Medium (100 ft. + 10 ft./level)
Duration: 1 min./level
Saving Throw: Reflex half

Sparks fly from your sleeve.
"""

SHOULDER_CHARGE = """Shoulder Charge [General]
Prerequisites: Str 15, base attack bonus +2, Run.
Benefit: You open doors without the handle.
"""


def block(name="Skuggvarg", **fields):
    return StatBlock(name=Text.same(name), **fields)


def monster(cast, name="Skuggvarg", **fields):
    return create_monster(cast.gm, block(name, **fields))


def spreadsheet(*names):
    return "Name;Life;Defence\n" + "".join(f"{name};7;13\n" for name in names)


def conversion(cast, text=MOSS_BRUTE):
    return start_conversion(cast.gm, "notes.txt", convert(text))


def url(cast, name, *args):
    return reverse(f"monsters:{name}", args=[cast.campaign.pk, *args])


def texts(response, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(response.content).css(selector)]


def as_sent(response, selector):
    """What a browser would post from the form, untouched."""
    data = {}
    for node in LexborHTMLParser(response.content).css_first(selector).css("input, select, textarea"):
        attributes = node.attributes
        if node.tag == "select":
            value = (node.css_first("[selected]") or node.css_first("option")).attributes["value"]
        elif node.tag == "textarea":
            value = node.text()
        elif attributes.get("type") == "checkbox":
            if "checked" not in attributes:
                continue
            value = attributes.get("value", "on")
        else:
            value = attributes.get("value")
        data.setdefault(attributes["name"], []).append(value or "")
    return data


FEN_CRAWLER = """Fen Crawler
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 22 (5d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 10 (+0) 3 (-4) 10 (+0) 5 (-3)
Senses darkvision 60 ft., passive Perception 10
Challenge 1 (200 XP)
Actions
Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one creature. Hit: 5 (1d6 + 2) piercing damage plus 7
(2d6) poison damage. The target must succeed on a DC 13 Constitution saving throw or be paralyzed for 1
minute. The target can repeat the saving throw at the end of each of its turns, ending the effect on itself
on a success.
"""

"""Warnings, each tied to the field that a form should show it beside."""

from dataclasses import dataclass

from rules.text import Text

FIELDS = {
    "name": Text("Name", "Namn"),
    "kind": Text("Kind", "Typ"),
    "life": Text("Life", "Livspoäng"),
    "hit_dice": Text("Hit dice", "Livstärningar"),
    "combat_value": Text("Combat value", "Stridsvärde"),
    "initiative": Text("Initiative", "Turordning"),
    "defence.normal": Text("Defence", "Försvarsvärde"),
    "defence.touch": Text("Touch defence", "Försvar mot beröring"),
    "defence.behind": Text("Defence from behind", "Försvar bakifrån"),
    "attributes.strength": Text("Strength", "Styrka"),
    "attributes.constitution": Text("Constitution", "Fysik"),
    "attributes.dexterity": Text("Dexterity", "Händighet"),
    "attributes.intelligence": Text("Intelligence", "Intelligens"),
    "attributes.wisdom": Text("Wisdom", "Visdom"),
    "attributes.charisma": Text("Charisma", "Karisma"),
    "saves.fortitude": Text("Fortitude", "Tålighet"),
    "saves.reflex": Text("Reflex", "Reflex"),
    "saves.will": Text("Will", "Vilja"),
    "speed": Text("Speed", "Fart"),
    "attacks": Text("Attacks", "Attacker"),
    "abilities": Text("Abilities", "Förmågor"),
    "feats": Text("Feats", "Knep"),
    "spell_resistance": Text("Spell resistance", "Magimotstånd"),
    "caster_level": Text("Caster level", "Utförargrad"),
    "challenge_rating": Text("Challenge rating", "Utmaningsgrad"),
    "treasure": Text("Treasure", "Skatt"),
    "description": Text("Description", "Beskrivning"),
    "original": Text("Source", "Källa"),
    "passed_over": Text("Passed over", "Överhoppat"),
    "damage": Text("Damage", "Skada"),
    "area": Text("Area", "Område"),
    "grade": Text("Grade", "Effektgrad"),
    "tradition": Text("Spell or miracle", "Trollformel eller mirakel"),
    "range": Text("Range", "Räckvidd"),
    "duration": Text("Duration", "Varaktighet"),
    "save": Text("Save", "Räddningsslag"),
    "prerequisites": Text("Prerequisites", "Förkunskaper"),
}

_MISSING = Text("No value was found for this.", "Inget värde hittades för det här.")
_FOLLOWS_FROM = Text(
    "This follows from {other}, which has no value.", "Det här räknas ut ur {other}, som saknar värde."
)
_UNREADABLE = Text("Could not read “{text}”.", "Kunde inte tolka ”{text}”.")
_PARTLY = Text(
    "The source says “{text}”; only the first value is used.",
    "I källan står ”{text}”; bara det första värdet används.",
)
_SHORTENED = Text("Cut after {limit} characters.", "Avkortat efter {limit} tecken.")
_LINE = Text("{field}: {message}", "{field}: {message}")
_LONGEST_QUOTE = 120


@dataclass(frozen=True)
class FieldWarning:
    field: str  # a key of FIELDS
    message: Text

    @property
    def line(self) -> Text:
        """The message after the field's name, for showing away from the field."""
        return _LINE.format(field=FIELDS[self.field], message=self.message)


class Warnings:
    """Collects the warnings of one monster, spell or feat, each once."""

    def __init__(self) -> None:
        self._found: dict[FieldWarning, None] = {}

    def add(self, field: str, message: Text, **params: object) -> None:
        quoted = {key: _quote(value) if isinstance(value, str) else value for key, value in params.items()}
        self._found[FieldWarning(field, message.format(**quoted))] = None

    def has(self, field: str) -> bool:
        return any(each.field == field for each in self._found)

    def missing(self, field: str) -> None:
        """Unless a warning already tells why."""
        if not self.has(field):
            self.add(field, _MISSING)

    def follows_from(self, field: str, other: str) -> None:
        self.add(field, _FOLLOWS_FROM, other=FIELDS[other])

    def unreadable(self, field: str, text: str) -> None:
        if text:
            self.add(field, _UNREADABLE, text=text)
        else:
            self.missing(field)

    def partly_read(self, field: str, text: str) -> None:
        self.add(field, _PARTLY, text=text)

    def shortened(self, field: str, text: str, limit: int) -> str:
        if len(text) > limit:
            self.add(field, _SHORTENED, limit=limit)
        return text[:limit]

    def as_list(self) -> list[FieldWarning]:
        return list(self._found)


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"

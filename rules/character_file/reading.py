"""Reading a character file."""

from base64 import b64decode
from unicodedata import normalize

from rules.character.advancement import check_creation_values
from rules.character.archetypes import ARCHETYPES
from rules.character.build import Bonus, Build
from rules.character_file import syntax
from rules.character_file.effects import check_effect
from rules.character_file.equipment import stacks_of
from rules.character_file.house_rules import book_with
from rules.character_file.improvements import check_together, improvements_of
from rules.character_file.portable import Portable
from rules.character_file.shape import CharacterFile, Details
from rules.reading.problems import at, check_among, within
from rules.tables.book import Rulebook
from rules.text import Refused, Text


def read(content: bytes) -> Portable:
    """Raises `Refused` for a file that is unreadable or breaks a rule."""
    ignored: list[str] = []
    file = syntax.validated(CharacterFile, syntax.document(content), ignored)
    book = book_with(file.house_rules, ignored)
    attributes = file.attributes.model_dump()
    with within("attributes"):
        check_creation_values(attributes, file.attribute_sum)
    improvements = improvements_of(file.improvements, book)
    stacks = stacks_of(file, book)
    gear = tuple(stack.gear for stack in stacks)
    build = Build(attributes, file.points_received, improvements, gear, _bonuses(file, book), file.faith)
    check_together(file.improvements, build, book, cap=file.options.attribute_cap)
    name = " ".join(normalize("NFC", file.name).split())
    return Portable(name, build, stacks, book, _details(file, book), tuple(ignored))


def _bonuses(file: CharacterFile, book: Rulebook) -> tuple[Bonus, ...]:
    for index, row in enumerate(file.bonuses):
        with within("bonuses", index, "number"):
            check_among(row.number, book.numbers)
    return tuple(Bonus(row.number, row.amount, Text.same(row.label)) for row in file.bonuses)


def _details(file: CharacterFile, book: Rulebook) -> Details:
    if file.archetype:
        with within("archetype"):
            check_among(file.archetype, ARCHETYPES)
    studies = {row.key: row for row in file.spell_studies}
    for name, keys in (
        ("known_spells", file.known_spells),
        ("spell_studies", [row.key for row in file.spell_studies]),
        ("failed_today", file.failed_today),
    ):
        for index, key in enumerate(keys):
            with within(name, index):
                check_among(key, book.effects)
    for index, effect in enumerate(file.running_effects):
        with within("running_effects", index):
            check_effect(effect, book)
    with within("wounds", "ability_uses"):
        for key in file.wounds.ability_uses:
            check_among(key, book.abilities)
    try:
        b64decode(file.portrait, validate=True)
    except ValueError as error:
        raise Refused(
            at(("portrait",), Text("must be an image in Base64.", "ska vara en bild i Base64."))
        ) from error
    values = {name: getattr(file, name) for name in Details.model_fields}
    once_each = {
        "known_spells": tuple(dict.fromkeys(file.known_spells)),
        "spell_studies": tuple(studies.values()),
    }
    return Details(**values | once_each)

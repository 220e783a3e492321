"""Everything that can be bought with improvement points: its name and list price."""

from collections.abc import Mapping
from itertools import pairwise

from rules.character.build import ATTRIBUTE_LOSS, Build, Choice
from rules.tables.book import TRAITS, Rulebook
from rules.tables.entries import Entry, Feat, Traits
from rules.terms import ARMOUR_WEIGHTS, ATTRIBUTES, SAVES, SHIELD_SIZES
from rules.text import Refused, Text

MIGHTY_FEAT_FACTOR = 2

SECTIONS = {
    "combat": Text("Combat and survival", "Strid och överlevnad"),
    "saves": Text("Saves", "Räddningsslag"),
    "attributes": Text("Attributes", "Egenskaper"),
    "training": Text("Armour and shield training", "Pansar- och sköldträning"),
    "weapons": Text("Weapon training", "Vapenträning"),
    "actions": Text("Actions", "Handlingar"),
    "spells": Text("Spells", "Trollformler"),
    "miracles": Text("Miracles and turning", "Mirakler och ondskefördrivning"),
    "feats": Text("Feats", "Knep"),
    "abilities": Text("Abilities", "Förmågor"),
}
# An ability is priced by its own row, and a lost attribute point is not bought.
_TRAITS = TRAITS | {
    "ability": Traits(targets="abilities", once=True),
    ATTRIBUTE_LOSS: Traits(targets="attributes"),
}
ONCE_ONLY = tuple(key for key, traits in _TRAITS.items() if traits.once)
POWERS_OF_FAITH = tuple(key for key, traits in _TRAITS.items() if traits.way == "faith")
_POWERS_OF_MAGIC = tuple(key for key, traits in _TRAITS.items() if traits.way == "magic")
_TERMS = {
    "attributes": ATTRIBUTES,
    "saves": SAVES,
    "armour_weights": ARMOUR_WEIGHTS,
    "shield_sizes": SHIELD_SIZES,
}


def traits_of(choice: Choice) -> Traits:
    return _TRAITS[choice.key]


def is_mage(build: Build) -> bool:
    return any(build.count(key) for key in _POWERS_OF_MAGIC)


def is_believer(build: Build) -> bool:
    return any(build.count(key) for key in POWERS_OF_FAITH)


def all_choices(book: Rulebook) -> list[Choice]:
    return [Choice(key, target) for key in [*book.improvements, "ability"] for target in _targets(key, book)]


def check_known(choice: Choice, book: Rulebook) -> None:
    if choice.key not in book.improvements and choice.key != "ability":
        reason = Text("There is no improvement “{key}”.", "Det finns ingen förbättring ”{key}”.")
        raise Refused(reason.format(key=choice.key))
    targets = _targets(choice.key, book)
    if choice.target in targets:
        return
    if "" in targets:
        reason = Text("“{key}” takes no target.", "”{key}” har inget mål.")
    else:
        reason = Text(
            "“{key}” cannot be bought for “{target}”. Choose among: {targets}.",
            "”{key}” går inte att köpa för ”{target}”. Välj bland: {targets}.",
        )
    simple = dict.fromkeys(target.partition("/")[0] for target in targets)
    raise Refused(reason.format(key=choice.key, target=choice.target, targets=", ".join(simple)))


def _targets(key: str, book: Rulebook) -> list[str]:
    match family := _TRAITS[key].targets:
        case "attributes" | "saves":
            return list(_TERMS[family])
        case "armour_weights" | "shield_sizes":
            return list(_TERMS[family])[1:]  # The lightest takes no training.
        case "martial_weapons":
            return [weapon.key for weapon in book.weapons.values() if weapon.martial]
        case "actions" | "abilities":
            return list(book.table(family))
        case "feats":
            return [
                f"{feat.key}/{subject}" if subject else feat.key
                for feat in book.feats.values()
                for subject in (_subjects(feat, book) if feat.applies_to else [""])
            ]
    return [""]


def builds_on(choice: Choice, book: Rulebook) -> Choice | None:
    traits = traits_of(choice)
    if traits.in_order:
        earlier = {later: first for first, later in pairwise(_targets(choice.key, book))}.get(choice.target)
        return Choice(choice.key, earlier) if earlier else None
    return Choice(traits.needs) if traits.needs else None


def _subjects(feat: Feat, book: Rulebook) -> Mapping[str, Entry]:
    return book.weapons if feat.applies_to == "weapon" else book.effects


def feat_of(choice: Choice, book: Rulebook) -> tuple[Feat, Entry | None]:
    """The feat, and the weapon or effect that it was chosen for."""
    key, _, subject = choice.target.partition("/")
    feat = book.feats[key]
    return feat, _subjects(feat, book).get(subject)


def entry_of(choice: Choice, book: Rulebook) -> Entry:
    """The row that describes what the choice gives."""
    match family := traits_of(choice).targets:
        case "feats":
            return feat_of(choice, book)[0]
        case "actions" | "abilities":
            return book.table(family)[choice.target]
    return book.improvements[choice.key]


def is_retired(choice: Choice, book: Rulebook) -> bool:
    family, subject = traits_of(choice).targets, None
    if family == "martial_weapons":
        subject = book.table("weapons")[choice.target]
    elif family == "feats":
        subject = feat_of(choice, book)[1]
    rows = (book.improvements.get(choice.key), entry_of(choice, book), subject)
    return any(row.retired for row in rows if row)


def is_pointless(choice: Choice, book: Rulebook) -> bool:
    """Spell focus, for an effect that nobody saves against."""
    feat, _slash, effect = choice.target.partition("/")
    is_focus = choice.key == "feat" and feat == "spell_focus"
    return is_focus and not any(way.allows_a_save for way in book.effects[effect].ways.values())


def section_of(choice: Choice, book: Rulebook) -> str:
    return "abilities" if choice.key == "ability" else book.improvements[choice.key].section


def list_price(choice: Choice, book: Rulebook) -> int:
    if choice.key == ATTRIBUTE_LOSS:
        return 0
    if choice.key == "ability":
        return book.abilities[choice.target].price or 0
    mighty = choice.key == "feat" and feat_of(choice, book)[0].mighty
    return book.improvements[choice.key].price * (MIGHTY_FEAT_FACTOR if mighty else 1)


def short_name(choice: Choice, book: Rulebook) -> Text:
    """The name under a heading that already says what kind it is."""
    family = traits_of(choice).targets
    if choice.key == ATTRIBUTE_LOSS:
        return Text.join([ATTRIBUTES[choice.target], Text.same("−1")], " ")
    if family and family in _TERMS:
        return _TERMS[family][choice.target]
    if family == "martial_weapons":
        return book.weapons[choice.target].name
    if family == "feats":
        return Text.join((row.name for row in feat_of(choice, book) if row), ": ")
    return entry_of(choice, book).name


def name_of(choice: Choice, book: Rulebook) -> Text:
    name = short_name(choice, book)
    if traits_of(choice).is_training:
        return Text(f"Training in {name.en.lower()}", f"Träning i {name.sv.lower()}")
    return name


def learnt(build: Build, book: Rulebook) -> list[tuple[Choice, Text, Entry]]:
    """Each training and feat, with its name and table row. They show in no number of their own."""
    return [
        (choice, name_of(choice, book), entry_of(choice, book))
        for choice in build.held
        if choice.key in ONCE_ONLY and choice.key != "ability"
    ]

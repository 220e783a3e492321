"""Everything that can be bought with improvement points: its name and list price."""

from collections.abc import Mapping

from rules.character.build import ATTRIBUTE_LOSS, Build, Choice
from rules.tables.book import Rulebook
from rules.tables.entries import Entry, Feat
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
_TRAINING = ("armour_training", "shield_training", "weapon_training")
ONCE_ONLY = (*_TRAINING, "read_spells", "feat", "ability")
POWERS_OF_FAITH = ("miracle_grade", "miracle_point", "turning")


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
    match key:
        case "attribute":
            return list(ATTRIBUTES)
        case "save":
            return list(SAVES)
        case "armour_training":
            return ["medium", "heavy"]
        case "shield_training":
            return ["medium", "large"]
        case "weapon_training":
            return [weapon.key for weapon in book.weapons.values() if weapon.martial]
        case "action":
            return list(book.actions)
        case "ability":
            return list(book.abilities)
        case "feat":
            return [
                f"{feat.key}/{subject}" if subject else feat.key
                for feat in book.feats.values()
                for subject in (_subjects(feat, book) if feat.applies_to else [""])
            ]
    return [""]


def _subjects(feat: Feat, book: Rulebook) -> Mapping[str, Entry]:
    return book.weapons if feat.applies_to == "weapon" else book.effects


def feat_of(choice: Choice, book: Rulebook) -> tuple[Feat, Entry | None]:
    """The feat, and the weapon or effect that it was chosen for."""
    key, _, subject = choice.target.partition("/")
    feat = book.feats[key]
    return feat, _subjects(feat, book).get(subject)


def entry_of(choice: Choice, book: Rulebook) -> Entry:
    """The row that describes what the choice gives."""
    match choice.key:
        case "feat":
            return feat_of(choice, book)[0]
        case "ability":
            return book.abilities[choice.target]
        case "action":
            return book.actions[choice.target]
    return book.improvements[choice.key]


def is_retired(choice: Choice, book: Rulebook) -> bool:
    subject = None
    if choice.key == "weapon_training":
        subject = book.table("weapons")[choice.target]
    elif choice.key == "feat":
        subject = feat_of(choice, book)[1]
    rows = (book.improvements.get(choice.key), entry_of(choice, book), subject)
    return any(row.retired for row in rows if row)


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
    match choice.key:
        case "attribute":
            return ATTRIBUTES[choice.target]
        case "attribute_loss":
            return Text.join([ATTRIBUTES[choice.target], Text.same("−1")], " ")
        case "save":
            return SAVES[choice.target]
        case "armour_training":
            return ARMOUR_WEIGHTS[choice.target]
        case "shield_training":
            return SHIELD_SIZES[choice.target]
        case "weapon_training":
            return book.weapons[choice.target].name
        case "feat":
            return Text.join((row.name for row in feat_of(choice, book) if row), ": ")
    return entry_of(choice, book).name


def name_of(choice: Choice, book: Rulebook) -> Text:
    name = short_name(choice, book)
    if choice.key in _TRAINING:
        return Text(f"Training in {name.en.lower()}", f"Träning i {name.sv.lower()}")
    return name


def learnt(build: Build, book: Rulebook) -> list[tuple[Choice, Text, Entry]]:
    """Each training and feat, with its name and table row. They show in no number of their own."""
    return [
        (choice, name_of(choice, book), entry_of(choice, book))
        for choice in build.held
        if choice.key in ONCE_ONLY and choice.key != "ability"
    ]

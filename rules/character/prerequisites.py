"""What one must already have, or not have, to hold an improvement."""

from rules.character.build import Build, Choice
from rules.character.choices import (
    builds_on,
    feat_of,
    is_believer,
    is_mage,
    name_of,
    traits_of,
)
from rules.tables.book import Rulebook
from rules.tables.entries import Feat, Weapon
from rules.terms import ATTRIBUTES, NUMBERS
from rules.text import Refused, Text, signed

_NEEDS = Text("Requires {what}.", "Kräver {what}.")


def lacks(feat: Feat) -> Text:
    return Text("Requires the feat {feat}.", "Kräver knepet {feat}.").format(feat=feat.name)


def trained_in(build: Build, weapon: Weapon) -> bool:
    return not weapon.martial or bool(build.count("weapon_training", weapon.key))


def unmet(choice: Choice, build: Build, book: Rulebook) -> Text | None:
    """Why `build` may not hold `choice`, if it may not."""
    if (base := builds_on(choice, book)) and not build.count(*base):
        return _NEEDS.format(what=_needed(base, book))
    if traits_of(choice).way == "magic" and is_believer(build):
        return Text(
            "Magic or faith, never both: not with miracles or turning.",
            "Magi eller tro, aldrig båda: går inte ihop med mirakler eller ondskefördrivning.",
        )
    if traits_of(choice).way == "faith" and is_mage(build):
        return Text(
            "Magic or faith, never both: not for one who reads spells.",
            "Magi eller tro, aldrig båda: går inte för den som läser trollformler.",
        )
    if choice.key == "feat":
        feat, subject = feat_of(choice, book)
        missing = [need for need, met in feat_requirements(feat, build) if not met]
        if isinstance(subject, Weapon) and not trained_in(build, subject):
            missing.append(_needed(Choice("weapon_training", subject.key), book))
        if missing:
            return _NEEDS.format(what=Text.join(missing))
    return None


def _needed(choice: Choice, book: Rulebook) -> Text:
    name = name_of(choice, book)
    return Text(name.en.lower(), name.sv.lower()) if choice.target else name


def feat_requirements(feat: Feat, build: Build) -> list[tuple[Text, bool]]:
    """Each prerequisite of the feat, and whether `build` meets it."""
    needs = [
        (ATTRIBUTES[key], signed(least), build.attribute(key) >= least)
        for key, least in feat.needs_attributes.items()
    ]
    if least := feat.needs_combat_value:
        value = build.stated.get("combat_value", build.count("combat_value"))
        needs.append((NUMBERS["combat_value"], signed(least), value >= least))
    if least := feat.needs_grade:
        grade = build.stated.get("grade", build.count("spell_grade") + build.count("miracle_grade"))
        needs.append((NUMBERS["grade"], str(least), grade >= least))
    return [(Text.join([name, Text.same(value)], " "), met) for name, value, met in needs]


def unsupported(build: Build, book: Rulebook) -> dict[Choice, Text]:
    """The held improvements whose prerequisites are not met. Such a feat lies dormant."""
    return {choice: reason for choice in build.held if (reason := unmet(choice, build, book))}


def check_nothing_breaks(before: Build, after: Build, book: Rulebook, *, spare_feats: bool = True) -> None:
    """Refuse a change that takes away what another improvement needs."""
    already = unsupported(before, book)
    for choice, reason in unsupported(after, book).items():
        if choice not in already and (spare_feats or choice.key != "feat"):
            broken = Text("“{name}” must go first. {reason}", "”{name}” måste tas bort först. {reason}")
            raise Refused(broken.format(name=name_of(choice, book), reason=reason))

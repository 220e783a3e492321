"""Judging a file's improvements: each by itself, and then all together, whatever their order."""

from collections.abc import Sequence

from rules.character import choices
from rules.character.advancement import die_for
from rules.character.build import ATTRIBUTE_LOSS, Build, Choice, Improvement
from rules.character.prerequisites import unmet
from rules.character_file.shape import ImprovementRow
from rules.reading.problems import check_among, within
from rules.tables.book import Rulebook
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES
from rules.text import Refused, Text, signed


def improvements_of(rows: Sequence[ImprovementRow], book: Rulebook) -> tuple[Improvement, ...]:
    improvements, known = [], set()
    for index, row in enumerate(rows):
        choice = Choice(row.key, row.target)
        with within("improvements", index):
            if (choice, row.dormant) not in known:
                check_known(choice, book, dormant=row.dormant)
                known.add((choice, row.dormant))
            _check_die(choice, row.die)
        paid = choices.list_price(choice, book) if row.paid is None else row.paid
        improvements.append(Improvement(choice, paid, row.die, row.lost))
    return tuple(improvements)


def check_known(choice: Choice, book: Rulebook, *, dormant: bool = False) -> None:
    check_among(choice.key, [*book.improvements, "ability", ATTRIBUTE_LOSS])
    if choice.key == ATTRIBUTE_LOSS:
        check_among(choice.target, ATTRIBUTES)
    elif dormant and choice.key == "weapon_training":
        check_among(choice.target, book.weapons)  # A house rule may since have made it a light weapon.
    elif dormant and choice.key == "feat":
        check_among(choice.target.partition("/")[0], book.feats)  # Or changed what the feat is chosen for.
    elif choice.key == "feat":
        _check_feat(choice.target, book)
    else:
        choices.check_known(choice, book)


def _check_feat(target: str, book: Rulebook) -> None:
    key, slash, subject = target.partition("/")
    check_among(key, book.feats)
    applies_to = book.feats[key].applies_to
    if applies_to and subject:
        check_among(subject, book.weapons if applies_to == "weapon" else book.effects)
    elif applies_to:
        reason = Text(
            "“{key}” is chosen for one weapon or effect: write “{key}/its_key”.",
            "”{key}” väljs för ett vapen eller en effekt: skriv ”{key}/dess_nyckel”.",
        )
        raise Refused(reason.format(key=key))
    elif slash:
        reason = Text("Nothing may follow “{key}”.", "Inget får stå efter ”{key}”.")
        raise Refused(reason.format(key=key))


def _check_die(choice: Choice, face: int | None) -> None:
    die = die_for(choice)
    if die and face is None:
        raise Refused(
            Text("Stamina needs the “die” that was rolled.", "Uthållighet kräver tärningens utfall, ”die”.")
        )
    if face is None:
        return
    if not die:
        reason = Text("No die is rolled for “{key}”.", "Ingen tärning slås för ”{key}”.")
        raise Refused(reason.format(key=choice.key))
    if not die.minimum <= face <= die.maximum:
        reason = Text(
            "A stamina die, {die}, cannot show {face}.",
            "En uthållighetstärning, {die}, kan inte visa {face}.",
        )
        raise Refused(reason.format(die=die.text, face=face))


def check_together(rows: Sequence[ImprovementRow], build: Build, book: Rulebook, *, cap: bool) -> None:
    mixes_powers = build.count("read_spells") and choices.is_believer(build)
    seen = set()
    for index, row in enumerate(rows):
        choice = Choice(row.key, row.target)
        if row.lost:
            continue
        excused = row.dormant and not (mixes_powers and row.key == "read_spells")
        reason = None if excused else unmet(choice, build, book)
        if choice in seen and row.key in choices.ONCE_ONLY:
            reason = Text("It can be bought only once.", "Det går bara att köpa en gång.")
        seen.add(choice)
        if reason:
            with within("improvements", index):
                raise Refused(Text.join([choices.name_of(choice, book), reason], ": "))
    for key, name in ATTRIBUTES.items():
        if cap and build.attribute(key) > ATTRIBUTE_LIMIT:
            reason = Text(
                "{name} is raised to {value}, but an attribute stops at +{limit}.",
                "{name} höjs till {value}, men en egenskap kan bli högst +{limit}.",
            )
            raise Refused(reason.format(name=name, value=signed(build.attribute(key)), limit=ATTRIBUTE_LIMIT))
    if build.points_unspent < 0:
        reason = Text(
            "The improvements cost {cost} FP, but only {received} were received (points_received).",
            "Förbättringarna kostar {cost} FP, men figuren har bara fått {received} (points_received).",
        )
        raise Refused(reason.format(cost=build.points_spent, received=build.points_received))


def is_dormant(improvement: Improvement, build: Build, book: Rulebook) -> bool:
    """Whether today's rules would deny the character something that it has got."""
    try:
        check_known(improvement.choice, book)
    except Refused:
        return True
    return not improvement.lost and unmet(improvement.choice, build, book) is not None

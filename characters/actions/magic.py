"""Casting, praying, turning and using abilities."""

from collections.abc import Sequence
from itertools import islice

from campaign.change import Deed, FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.access import Right, characters_of, load
from characters.actions import ledger
from characters.actions.history import befall, record
from characters.actions.spells import effect_named, known_spells
from characters.models import Character, Creature, Currency
from characters.models.magic import Prayer
from rolls.actions import Throw, throw
from rules import abilities, magic, turning
from rules.dice import D20
from rules.magic import Cast, Manner
from rules.text import Refused, Text, signed
from rules.vitals import Event, Kind

_PLAINLY = Manner()
_A_HERO_POINT = ledger.amount_text(1, Currency.HERO)


def cast_effect(
    actor: Member,
    character: Character,
    key: str,
    manner: Manner = _PLAINLY,
    token: FormToken = None,
    *,
    patient_id: int | None = None,
    faces: Sequence[int] = (),
) -> LogEntry:
    """Healing goes to the party's character `patient_id`; with none it is only rolled."""
    with change(actor, token) as deed:
        character = load(deed, character)
        cast = Cast(character.sheet, effect_named(deed, key), manner)
        patient = _patient(deed, character, patient_id) if patient_id and cast.way.healing else None
        return perform(deed, character, cast, patient=patient, faces=faces)


def _patient(deed: Deed, healer: Character, patient_id: int) -> Character:
    patient = (
        healer if patient_id == healer.pk else characters_of(deed.campaign).filter(pk=patient_id).first()
    )
    if not patient:
        raise Refused(Text("That character is not in the party.", "Den figuren är inte med i sällskapet."))
    if patient != healer and not healer.approved:
        reason = Text(
            "{name} can heal others once the GM has approved the character.",
            "{name} kan läka andra när SL har godkänt figuren.",
        )
        raise Refused(reason.format(name=healer.name))
    if not magic.can_be_healed(patient.vitals):
        reason = Text("{name} has no wounds that can be healed.", "{name} har inga sår som går att läka.")
        raise Refused(reason.format(name=patient.name))
    return patient


def perform(
    deed: Deed, caster: Creature, cast: Cast, *, patient: Creature | None = None, faces: Sequence[int] = ()
) -> LogEntry:
    """Check, pay, roll and heal. The caller has checked the actor's right to `caster`."""
    cast.check(caster.vitals, known_spells(caster))
    boosted = bool(cast.manner.boost)
    if boosted:
        _check_hero_points(deed)
    rolls = cast.rolled_at_once
    throws = _throws(deed, cast, faces)
    results = [
        (key, thrown, cast.outcome(rolled, thrown.total))
        for (key, rolled), thrown in zip(rolls, throws, strict=True)
    ]
    entry = record(
        deed,
        {caster, patient or caster},
        "cast",
        _account(caster, cast, patient, results),
        # Undoing must never be a way to roll again.
        undo=Undo.GM if rolls or boosted or deed.actor.is_gm else Undo.AUTHOR,
        in_play=True,
        same_sheet=True,
    )
    ledger.post(caster, entry, Currency.HERO, -boosted)
    befall(caster, entry, Event(Kind.SPEND_EFFECT_POINTS, cast.cost))
    for key, thrown, amount in results:
        roll = thrown.keep(entry, key) if thrown.faces else None
        if key == "healing" and patient:
            befall(patient, entry, Event(Kind.HEAL, amount), roll=roll)
    return entry


def _throws(deed: Deed, cast: Cast, faces: Sequence[int]) -> list[Throw]:
    dice = [cast.dice(rolled) for _key, rolled in cast.rolled_at_once]
    if faces and len(faces) != (needed := sum(len(each.sides) for each in dice)):
        reason = Text(
            "Give one number for each die: {needed}, not {given}.",
            "Skriv ett tal för varje tärning: {needed}, inte {given}.",
        )
        raise Refused(reason.format(needed=needed, given=len(faces)))
    left = iter(faces)
    return [throw(deed, each, list(islice(left, len(each.sides)))) for each in dice]


def _account(
    caster: Creature, cast: Cast, patient: Creature | None, results: Sequence[tuple[str, Throw, int]]
) -> Text:
    opening = (
        Text("{name} cast {effect} on {patient} ({how})", "{name} utförde {effect} på {patient} ({how})")
        if patient
        else Text("{name} cast {effect} ({how})", "{name} utförde {effect} ({how})")
    )
    how = [Text.same(f"{cast.cost} EP"), *(cast.sheet.book.feats[key].name for key in cast.metamagic)]
    how += [_A_HERO_POINT] if cast.manner.boost else []
    sentences = [opening.format(name=caster.name, effect=cast.name, patient=patient, how=Text.join(how))]
    for figure in cast.figures:
        rolled = [
            Text.same("{amount} ({dice})" if thrown.faces else "{amount}").format(
                amount=amount, dice=thrown.text
            )
            for key, thrown, amount in results
            if key == figure.key
        ]
        is_timed = figure.key == "duration" and cast.rounds is not None
        if rolled or is_timed or (figure.key == "save" and not cast.way.harmless):
            sentences.append(Text.join([figure.label, Text.join(rolled) or figure.value], ": "))
    return Text.join(sentences, ". ")


def _check_hero_points(deed: Deed) -> None:
    if not deed.campaign.options.hero_points:
        raise Refused(Text("Hero points are switched off.", "Hjältepoäng är avstängda."))


def pray(actor: Member, character: Character, wish: str, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character)
        if reason := magic.prayer_obstacle(character.sheet, character.vitals):
            raise Refused(reason)
        if character.prayers.open().exists():
            raise Refused(Text("A prayer already awaits its answer.", "En bön väntar redan på svar."))
        text = Text("{name} prayed for a miracle: {wish}", "{name} bad om ett mirakel: {wish}")
        entry = record(
            deed, character, "prayer", text.format(name=character.name, wish=wish), same_sheet=True
        )
        character.prayers.create(entry=entry, wish=wish)
        return entry


def grant_prayer(
    actor: Member, character: Character, prayer_id: int, grade: int, token: FormToken = None
) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character, Right.OVERRULE)
        prayer = _open_prayer(character, prayer_id)
        entry = perform(deed, character, Cast(character.sheet, magic.unlisted_miracle(prayer.wish, grade)))
        prayer.settle(entry)
        return entry


def drop_prayer(actor: Member, character: Character, prayer_id: int, token: FormToken = None) -> LogEntry:
    """The GM declines it, or the player takes it back. It costs nothing."""
    with change(actor, token) as deed:
        character = load(deed, character)
        prayer = _open_prayer(character, prayer_id)
        text = (
            Text("The prayer went unanswered: {wish}", "Bönen fick inget svar: {wish}")
            if deed.actor.is_gm
            else Text("The prayer was taken back: {wish}", "Bönen togs tillbaka: {wish}")
        )
        entry = record(
            deed, character, "prayer", text.format(wish=prayer.wish), undo=Undo.GM, same_sheet=True
        )
        prayer.settle(entry)
        return entry


def _open_prayer(character: Character, prayer_id: int) -> Prayer:
    if prayer := character.prayers.open().filter(pk=prayer_id).first():
        return prayer
    raise Refused(Text("That prayer no longer awaits an answer.", "Den bönen väntar inte längre på svar."))


def turn_evil(
    actor: Member, character: Character, face: int | None = None, token: FormToken = None
) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character)
        if reason := turning.obstacle(character.sheet, character.vitals):
            raise Refused(reason)
        assert character.sheet.turning
        thrown, modifier = throw(deed, D20, [face] if face else ()), character.sheet.turning.total
        text = Text(
            "Turning by {name} ({dice}, {modifier}): drives off an evil value of {pool}",
            "Ondskefördrivning av {name} ({dice}, {modifier}): driver bort {pool} i ondskevärde",
        ).format(
            name=character.name,
            dice=thrown.text,
            modifier=signed(modifier),
            pool=turning.pool(thrown.total + modifier),
        )
        entry = record(deed, character, "turning", text, undo=Undo.GM, in_play=True, same_sheet=True)
        thrown.keep(entry, "turning", modifier=modifier)
        return entry


def use_ability(
    actor: Member, character: Character, key: str, token: FormToken = None, *, boosted: bool = False
) -> LogEntry:
    """If `boosted`, a hero point pays in place of one of the day's uses."""
    with change(actor, token) as deed:
        character = load(deed, character)
        ability = abilities.usable(character.sheet, key, character.vitals, boosted=boosted)
        text = Text("{name} used {ability}", "{name} använde {ability}")
        text = text.format(name=character.name, ability=ability.name)
        if boosted:
            _check_hero_points(deed)
            text = Text.same("{text} ({price})").format(text=text, price=_A_HERO_POINT)
        undo = Undo.GM if boosted else Undo.AUTHOR
        entry = record(deed, character, "ability", text, undo=undo, in_play=True, same_sheet=True)
        if boosted:
            ledger.post(character, entry, Currency.HERO, -1)
        else:
            befall(character, entry, Event(Kind.USE_ABILITY, 1, key=key))
        return entry

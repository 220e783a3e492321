"""Generated campaigns: a GM and five players with evenings behind them, and now in a fight."""

from dataclasses import dataclass
from functools import cache

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from accounts.models import User
from benchmarks.forecast import EACH_LEVEL, PARTY
from benchmarks.server import copies
from campaign.actions import invitations
from campaign.actions.campaigns import create_campaign
from campaign.conflicts import version_of
from campaign.models import Campaign, Member, Role, TimePassed
from characters.advancement import awards
from characters.advancement.improvements import buy_improvement
from characters.creation.actions import create_character
from characters.gear import purse, shop
from characters.magic import spells
from characters.models import Character, Currency
from characters.sheet import texts
from characters.vitals import rests, wounds
from dunkel.verify import discrepancies
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from journal.models import Audience, Kind
from monsters.actions.encounters import add_monsters
from monsters.models import Individual
from rolls.models import Roll, State
from rules.character.build import Choice
from rules.options import Options
from rules.play.attacks import Tactics
from rules.terms import ATTRIBUTES, POINTS_PER_LEVEL
from sessions.play import answers, attacks, casting, chat, fights, scenes, stances, trials, turns
from sessions.play.table_access import TableAccess

LEVEL = 9
"""Where one FP an evening leads in 50. Ten times the history has the same heroes, so that only it differs."""
FOES = 6
_MOST_CHECKED = 50
_NAMES = ("Aslaug", "Björnulf", "Tuva", "Broder Örjan", "Ärla")
_LINE = "Jag smyger fram till dörren och lyssnar efter steg på andra sidan."

_NEXT_EVENING = {
    "characters_creature.uid": "gen_random_uuid()",
    "characters_ledgerentry.sequence": "sequence + copy * 100000",
    "game_sessions_gamesession.uid": "gen_random_uuid()",
    "game_sessions_gamesession.number": "number + copy",
}
_RECOUNT_LEDGERS = """
    UPDATE characters_ledgerentry AS line
    SET sequence = place, balance_after = balance, received_after = received
    FROM (
        SELECT id, row_number() OVER so_far AS place, sum(amount) OVER so_far AS balance,
            sum(amount * is_award::int) OVER so_far AS received
        FROM characters_ledgerentry WINDOW so_far AS (PARTITION BY creature_id, currency ORDER BY id)
    ) AS counted WHERE line.id = counted.id AND line.sequence > 100000
"""
_NEXT_CAMPAIGN = {
    "accounts_user.username": "'spelare-' || left(md5(random()::text), 12)",
    "accounts_user.folded_name": "gen_random_uuid()",
    # Or the heroes of all tables would be alike, and share what the server remembers of them.
    "characters_item.name": "CASE WHEN \"table\" = 'items' THEN 'Sak ' || copy ELSE name END",
    "campaign_invitation.code": "md5(random()::text)",
}


@dataclass(frozen=True)
class Group:
    """What the browsers of one table need to know."""

    campaign_id: int
    logins: list[str]
    """Session keys, the GM's first and then in the order of the heroes."""
    hero_ids: list[int]
    hero_uids: list[str]
    foe_uid: str
    routine: str
    encounter_id: int


@cache
def _original() -> tuple[copies.Marks, copies.Marks, copies.Marks]:
    """The marks before its founding, before its one evening, and after."""
    with connection.cursor() as cursor:
        cursor.execute("SET synchronous_commit = off")  # Only here, and not in the server.
    start = copies.mark()
    gm, party = _found()
    founded = copies.mark()
    _play_an_evening(gm, party)
    return start, founded, copies.mark()


def generate(evenings: int, count: int = 1) -> list[Group]:
    first, founded, played = _original()
    start = copies.mark()
    copies.repeat(first, played, 1, _NEXT_CAMPAIGN)
    evening_begins = {model: start[model] + founded[model] - first[model] for model in start}
    copies.repeat(evening_begins, copies.mark(), evenings - 1, _NEXT_EVENING)
    gm = Member.objects.filter(role=Role.GM).latest("pk")
    party = list(Character.objects.filter(campaign=gm.campaign_id).order_by("pk"))
    with connection.cursor() as cursor:
        cursor.execute(_RECOUNT_LEDGERS)
    Campaign.objects.filter(pk=gm.campaign_id).update(rounds_passed=_rounds_passed(gm))
    _sit_down(gm, party)
    copies.repeat(start, copies.mark(), count - 1, _NEXT_CAMPAIGN)
    made = list(Campaign.objects.filter(pk__gte=gm.campaign_id).order_by("pk"))
    # The longest history is made in the same way, and would only take longer to check.
    if evenings <= _MOST_CHECKED and (faults := list(discrepancies(made[-1]))):
        raise RuntimeError(f"The generated campaign does not add up: {faults}")
    routine = _routine(gm, _foes(gm)[0])
    return [_group(campaign, routine) for campaign in made]


def _rounds_passed(gm: Member) -> int:
    passed = TimePassed.objects.filter(entry__campaign=gm.campaign_id, void=False)
    return sum(passed.values_list("rounds", flat=True))


def _player(hero: Character) -> Member:
    assert hero.owner
    return hero.owner


def _found() -> tuple[Member, list[Character]]:
    options = Options(hero_points=True, dying=True)
    gm = create_campaign(User.objects.create_user("SL"), "Mätbordet", "", options).members.get()
    invitation, party = invitations.invite(gm, Role.PLAYER, days=7), []
    for name, (archetype, attributes) in zip(_NAMES, PARTY, strict=True):
        player = invitations.join(User.objects.create_user(f"{name}s spelare"), invitation)
        hero = create_character(player, name, dict.fromkeys(ATTRIBUTES, 0) | attributes, archetype=archetype)
        purse.roll_starting_gold(player, hero, [5, 5, 5])
        shop.buy_kit(player, hero)
        for which in texts.TEXTS:
            texts.write_text(player, hero, which, _LINE * 5, version_of(""))
        if archetype == "mage":
            spells.choose_starting_spells(player, hero, ["sleep", "shield", "magic_missile", "light"])
        awards.award(gm, [hero.pk], {Currency.IMPROVEMENT: POINTS_PER_LEVEL * (LEVEL - 1)})
        for code in EACH_LEVEL[archetype] * (LEVEL - 1):
            buy_improvement(player, hero, Choice.parse(code))
        party.append(hero)
    return gm, party


def _play_an_evening(gm: Member, party: list[Character]) -> None:
    """It ends with everyone well, so that it can be repeated."""
    scenes.start_session(gm)
    awards.award(gm, [hero.pk for hero in party], {Currency.FATE: 1})
    _talk_and_test(party * 4)
    _fight(gm, party, "troll", rounds=4)
    for _slot in TableAccess(gm).require_fight().order:  # A stance comes before the turn's attack.
        _next_turn(gm)
    for hero in party:
        stances.fight_defensively(_player(hero), hero.uid)
    casting.cast_effect(_player(party[-1]), party[-1].uid, "shield")
    for hero in party:
        awards.spend_fate_point(_player(hero), hero)
        wounds.record_damage(gm, hero, 4)
        purse.adjust_purse(gm, hero, 100)
    scenes.end_fight(gm)
    rests.new_day(gm)
    scenes.end_session(gm)


def _sit_down(gm: Member, party: list[Character]) -> None:
    scenes.start_session(gm)
    scenes.close_scene(gm)  # The copied evenings set no checkpoints, as played ones do.
    for hero in party:
        draft = Draft(f"Om {hero.name}", Kind.PERSON, f"[[{hero.name}]] och [[{party[0].name}]].")
        create_page(gm, draft, Sharing(Audience.ALL))
    add_monsters(gm, None, "vatte", FOES)
    awards.award(gm, [hero.pk for hero in party], {Currency.FATE: 1})
    _talk_and_test(party)
    _fight(gm, party, "vatte", rounds=0)
    for hero in party * 2:
        foe = _foes(gm)[0]
        attacks.attack(gm, foe.uid, _routine(gm, foe), [hero.uid], Tactics())
        _next_turn(gm)
    for hero in party:
        awards.dismiss_news(_player(hero), hero, gm.campaign.log.unfiltered()[0].pk)


def _talk_and_test(heroes: list[Character]) -> None:
    for hero in heroes:
        chat.say(_player(hero), _LINE)
        trials.roll_test(_player(hero), hero.uid, "action.spot", dc=12)


def _fight(gm: Member, party: list[Character], ref: str, rounds: int) -> None:
    fights.start_fight(gm, fights.Arrivals([hero.uid for hero in party], ref=ref, count=FOES))
    _keep_what_waits(gm)
    for hero, foe in list(zip(party, _foes(gm), strict=False)) * rounds:
        attacks.attack(_player(hero), hero.uid, _routine(gm, hero), [foe.uid], Tactics())
        _keep_what_waits(gm)
        _next_turn(gm)


def _keep_what_waits(gm: Member) -> None:
    for roll in Roll.objects.filter(entry__campaign=gm.campaign_id, state=State.UNDECIDED, void=False):
        answers.keep(gm, roll.pk)


def _next_turn(gm: Member) -> None:
    turns.next_turn(gm, TableAccess(gm).require_fight().turn_mark(gm))


def _foes(gm: Member) -> list[Individual]:
    return list(Individual.objects.filter(campaign=gm.campaign_id, combatant__isnull=False))


def _routine(gm: Member, creature: Character | Individual) -> str:
    return next(iter(TableAccess(gm).load([creature.uid])[0].fighter.routines))


def _group(campaign: Campaign, routine: str) -> Group:
    gm = campaign.members.select_related("user").get(role=Role.GM)
    party = list(Character.objects.filter(campaign=campaign).select_related("owner__user"))
    return Group(
        campaign.pk,
        [_sign_in(member.user) for member in (gm, *map(_player, party))],
        [hero.pk for hero in party],
        [str(hero.uid) for hero in party],
        str(_foes(gm)[0].uid),
        routine,
        campaign.prepared_encounters.get().pk,
    )


def _sign_in(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    assert session.session_key
    return session.session_key

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.character.vitals import Condition, Event, Kind, fold
from tests.rules.builds import seeded

FRESH = fold([Event(Kind.MAXIMUM_LIFE, 5), Event(Kind.MAXIMUM_STAMINA, 6)])
REST, NEW_DAY, FIRST_AID = Event(Kind.REST), Event(Kind.NEW_DAY), Event(Kind.STABILISE)


def after(*events):
    return fold(events, FRESH)


def points(*events):
    now = after(*events)
    return now.stamina, now.life


def hit(amount):
    return Event(Kind.DAMAGE, amount)


def heal(amount):
    return Event(Kind.HEAL, amount)


def minutes(amount):
    return Event(Kind.MINUTES, amount)


def save(face, fortitude=0, kind=Kind.DEATH_SAVE):
    return Event(kind, fortitude, face)


DYING_AT_MINUS_TWO = (hit(13), save(2, kind=Kind.DYING_SAVE))


@pytest.mark.parametrize(("damage", "left"), [(0, (6, 5)), (6, (0, 5)), (7, (0, 4)), (14, (0, -3))])
def test_damage_takes_stamina_first_and_then_life_past_zero(damage, left):
    assert points(hit(damage)) == left


def test_undoing_the_first_of_two_hits_replays_the_second():
    assert points(hit(5), hit(4)) == (0, 2)
    assert points(hit(4)) == (2, 5)


def test_blood_drain_goes_past_stamina():
    assert points(Event(Kind.LIFE_DAMAGE, 2)) == (6, 3)


def test_a_death_save_is_due_at_zero_life_but_not_at_one():
    assert (after(hit(10)).saves_due, after(hit(10)).can_act) == ((), True)
    assert (after(hit(11)).saves_due, after(hit(11)).can_act) == ((0,), False)


@pytest.mark.parametrize(
    ("damage", "face", "fortitude", "condition"),
    [
        (11, 10, 0, Condition.UNCONSCIOUS),
        (11, 9, 0, Condition.DEAD),
        (14, 11, 2, Condition.UNCONSCIOUS),
        (14, 10, 2, Condition.DEAD),
        (11, 1, 15, Condition.DEAD),
        (40, 20, 0, Condition.UNCONSCIOUS),
    ],
)
def test_the_death_save_adds_fortitude_and_current_life_against_ten(damage, face, fortitude, condition):
    now = after(hit(damage), save(face, fortitude))
    assert (now.condition, now.saves_due) == (condition, ())


def test_each_new_wound_saves_again():
    assert after(hit(11), save(12), hit(3)).saves_due == (-3,)
    assert after(hit(11), save(12), hit(3), save(12)).is_dead


def test_a_late_save_uses_the_life_that_its_own_wound_left():
    now = after(hit(11), hit(5), save(10))
    assert (now.is_dead, now.saves_due) == (False, (-5,))


def test_a_failed_save_for_a_wound_since_undone_kills_nobody():
    assert after(hit(3), save(2)) == after(hit(3))


def test_rest_restores_all_stamina_and_no_life():
    assert points(hit(9), REST) == (6, 2)


def test_healing_restores_life_only_and_stops_at_the_maximum():
    assert points(hit(9), heal(2)) == (0, 4)
    assert points(hit(9), heal(20)) == (0, 5)


def test_a_day_heals_one_life_and_renews_effect_points_and_abilities():
    spent = [hit(9), Event(Kind.SPEND_EFFECT_POINTS, 2), Event(Kind.USE_ABILITY, 1, key="rage")]
    assert (after(*spent).effect_points_left(3), after(*spent).ability_uses) == (1, {"rage": 1})
    morning = after(*spent, NEW_DAY)
    assert (morning.life, morning.stamina, morning.effect_points_left(3), morning.ability_uses) == (
        3,
        6,
        3,
        {},
    )


def test_ten_effect_points_pay_for_grades_one_four_two_two_and_one():
    casts = [Event(Kind.SPEND_EFFECT_POINTS, grade) for grade in (1, 4, 2, 2, 1)]
    assert [after(*casts[:count]).effect_points_left(10) for count in range(1, 6)] == [9, 5, 3, 1, 0]


def test_the_unconscious_wake_at_one_life():
    felled = (hit(12), save(15))
    assert after(*felled, NEW_DAY).condition is Condition.UNCONSCIOUS
    assert after(*felled, NEW_DAY, NEW_DAY).can_act
    assert after(*felled, heal(2)).can_act


def test_only_reviving_helps_the_dead():
    dead = (hit(12), save(3))
    assert after(*dead, heal(9), REST, NEW_DAY, FIRST_AID) == after(*dead)
    revived = after(*dead, Event(Kind.REVIVE))
    assert (revived.life, revived.can_act) == (1, True)


def test_the_dying_lose_a_life_a_minute_and_die_at_minus_ten():
    last_minute = after(*DYING_AT_MINUS_TWO, minutes(7))
    assert (last_minute.life, last_minute.condition) == (-9, Condition.DYING)
    assert after(*DYING_AT_MINUS_TWO, minutes(8)).is_dead
    assert after(*DYING_AT_MINUS_TWO, hit(8)).is_dead


def test_a_failed_save_at_minus_ten_is_death_even_under_the_dying_option():
    assert after(hit(21), save(19, kind=Kind.DYING_SAVE)).is_dead


def test_first_aid_stops_the_bleeding():
    now = after(*DYING_AT_MINUS_TWO, minutes(1), FIRST_AID, minutes(60))
    assert (now.life, now.condition) == (-3, Condition.UNCONSCIOUS)


def test_one_more_save_lets_the_dying_speak_but_not_act_or_stop_bleeding():
    now = after(*DYING_AT_MINUS_TWO, save(12, kind=Kind.WAKING_SAVE), minutes(1))
    assert (now.condition, now.can_act, now.life) == (Condition.DYING_AWAKE, False, -3)


def test_the_dying_get_only_one_try_to_wake():
    tries = [save(face, kind=Kind.WAKING_SAVE) for face in (11, 20)]
    assert after(*DYING_AT_MINUS_TWO, *tries).condition is Condition.DYING


def test_a_new_wound_silences_the_dying_even_if_its_save_succeeds():
    speaking = (*DYING_AT_MINUS_TWO, save(12, kind=Kind.WAKING_SAVE))
    assert after(*speaking, hit(1), save(20, kind=Kind.DYING_SAVE)).condition is Condition.DYING


def test_a_higher_maximum_keeps_the_wounds():
    assert points(hit(8), Event(Kind.MAXIMUM_LIFE, 7), Event(Kind.MAXIMUM_STAMINA, 10)) == (4, 5)


def test_a_lower_maximum_fells_nobody():
    now = after(hit(9), Event(Kind.MAXIMUM_LIFE, 2))
    assert (now.life, now.can_act) == (1, True)


@pytest.mark.parametrize(("kind", "maximum"), [(Kind.MAXIMUM_LIFE, 5), (Kind.MAXIMUM_STAMINA, 6)])
def test_taking_an_enchanted_item_off_and_on_again_heals_nothing(kind, maximum):
    assert points(hit(9), Event(kind, 2), Event(kind, maximum)) == (0, 2)


def test_rest_and_healing_also_mend_the_wounds_that_a_lower_maximum_hid():
    lowered = (hit(9), Event(Kind.MAXIMUM_LIFE, 2), Event(Kind.MAXIMUM_STAMINA, 2))
    raised = (Event(Kind.MAXIMUM_LIFE, 5), Event(Kind.MAXIMUM_STAMINA, 6))
    assert points(*lowered, REST, heal(2), *raised) == (6, 4)


@pytest.mark.parametrize(
    ("damage", "words"), [(0, "Oskadd"), (1, "Andfådd"), (8, "Sårad"), (9, "Svårt sårad"), (11, "Fallen")]
)
def test_the_state_is_told_in_words(damage, words):
    assert after(hit(damage)).in_words.sv == words


# A condition that the GM sets outright is bound by no rule.
_KINDS = [kind for kind in Kind if kind is not Kind.SET_CONDITION]
_EVENTS = st.lists(
    st.builds(Event, st.sampled_from(_KINDS), st.integers(1, 14), st.integers(1, 20)), max_size=25
)


@seeded
@given(_EVENTS)
def test_points_stay_within_their_maximum_and_nobody_acts_without_life(events):
    now = after(*events)
    assert 0 <= now.stamina <= now.maximum_stamina
    assert now.life <= now.maximum_life
    assert now.can_act == (now.life >= 1 and not now.is_dead)


@seeded
@given(_EVENTS, _EVENTS)
def test_folding_from_a_checkpoint_equals_folding_from_the_start(earlier, later):
    assert fold(later, after(*earlier)) == after(*earlier, *later)

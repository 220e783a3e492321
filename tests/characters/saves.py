from rolls.models import Roll, State
from sessions.play.answers import answer


def waiting_save(character):
    return Roll.objects.filter(
        death_save__wound__creature=character, void=False, state=State.UNROLLED
    ).first()


def make_death_save(who, character, face=None):
    answer(who, waiting_save(character).pk, [face] if face else ())

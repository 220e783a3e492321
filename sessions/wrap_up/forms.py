from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.advancement.forms import MAX_AWARD
from characters.gear.forms import Money
from characters.models import Character
from characters.sheet.forms import TextForm
from common.fields import Form, LongText, WholeNumber, refusal_as_error
from rules.gear import loot, money
from sessions.models import GameSession
from sessions.schedule.forms import Day, Title
from sessions.wrap_up.actions import CharacterOutcome, Outcome, open_rewards

_LINE = ("present", "improvement", "fate")
_RECAP_HELP = _("Everyone in the campaign can read it. Markdown and [[links]] work as in the journal.")


def _points(label: Any) -> WholeNumber:
    return WholeNumber(label=label, min_value=0, max_value=MAX_AWARD, required=False)


class WrapUpForm(Form):
    title = Title()
    played_on = Day(label=_("Played on"))
    improvement = _points(_("FP to each"))
    fate = _points(_("Fate points to each"))
    copper = Money(
        label=_("Coins"),
        help_text=_(
            "Such as 120 gp 5 sp. Those who were there share evenly, and the rest goes in the party purse."
        ),
        required=False,
    )
    finds = LongText(
        label=_("Things"),
        help_text=_(
            "One on each line, such as “3 x Torch”, “Dagger +1” or “Rusty key: from the well”. "
            "They go in the stash."
        ),
        rows=3,
    )
    recap = LongText(label=_("Recap"), help_text=_RECAP_HELP, rows=10)

    def __init__(self, *args: Any, session: GameSession, party: Sequence[Character], like: Outcome) -> None:
        initial = asdict(like) | {
            "title": session.title,
            "played_on": min(timezone.localdate(session.when), timezone.localdate()),
            "copper": str(money.written(like.copper)) if like.copper else "",
        }
        for character in party:
            line = like.lines.get(character.pk, CharacterOutcome(present=False))
            initial |= {f"{name}_{character.pk}": getattr(line, name) for name in _LINE}
        super().__init__(*args, initial=initial)
        self._party, self._book = party, session.campaign.book
        if session.started_at:
            del self.fields["played_on"]
        for character in party:
            self.fields[f"present_{character.pk}"] = forms.BooleanField(label=character.name, required=False)
            self.fields[f"improvement_{character.pk}"] = _points(_("FP to %(name)s") % {"name": character})
            self.fields[f"fate_{character.pk}"] = _points(_("Fate points to %(name)s") % {"name": character})
        self.rewards = {f"reward_{each.pk}": each for each in open_rewards(session.campaign_id)}
        for name, each in self.rewards.items():
            label = _("%(points)s FP more to each for “%(quest)s”") % {
                "quest": each.title,
                "points": each.points,
            }
            self.fields[name] = forms.BooleanField(
                label=label,
                required=False,
                initial=True,
                widget=forms.CheckboxInput({"data-reward": each.points}),
            )

    def rows(self) -> Iterator[tuple[Character, list[forms.BoundField]]]:
        return ((each, [self[f"{name}_{each.pk}"] for name in _LINE]) for each in self._party)

    def clean_finds(self) -> str:
        text: str = self.cleaned_data["finds"]
        with refusal_as_error():
            loot.read_finds(text, self._book)
        return text

    @property
    def outcome(self) -> Outcome:
        data = self.cleaned_data
        return Outcome(
            {
                each.pk: CharacterOutcome(*(data[f"{name}_{each.pk}"] for name in _LINE))
                for each in self._party
            },
            data["improvement"] or 0,
            data["fate"] or 0,
            data["copper"] or 0,
            data["finds"],
            data["recap"],
            data["title"],
            data.get("played_on"),
            {each.pk: data[name] for name, each in self.rewards.items()},
        )


class RecapForm(TextForm):
    text = LongText(label=_("Recap"), help_text=_RECAP_HELP, rows=12)

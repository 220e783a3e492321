from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import rates
from accounts.models import User, fold_username, tidy_username
from accounts.zones import zone_choices
from rules.text import Text

NAME_TAKEN = Text("That name is taken. Choose another.", "Namnet är upptaget. Välj ett annat.")

_PASSWORD_ADVICE = _("At least 8 characters, and not one of the most common passwords.")
_PAUSED = _(
    "The password was wrong several times, so signing in with this name is paused. "
    "Try again in %(minutes)s min."
)


def _password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


@contextmanager
def _counting_failures(rate: rates.Rate, who: object) -> Iterator[None]:
    """Once they are used up the block is not run, so a right guess is refused like a wrong one."""
    try:
        rate.check(who)
        try:
            yield
        except forms.ValidationError:
            rate.count(who)
            raise
    except rates.TooOften as refusal:
        raise forms.ValidationError(str(refusal.reason)) from refusal


def check_own_password(user: User, password: str) -> None:
    with _counting_failures(rates.WRONG_OWN_PASSWORDS, user.pk):
        if not user.check_password(password):
            raise forms.ValidationError(_("The password is wrong."))


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": _("What the others at the table will see.")}

    def clean_username(self) -> str:
        name = tidy_username(self.cleaned_data["username"])
        if User.objects.filter(folded_name=fold_username(name)).exists():
            raise forms.ValidationError(str(NAME_TAKEN))
        return name


class SignUpForm(NameForm):
    password = _password_field(_("Password"), "new-password", _PASSWORD_ADVICE)
    field_order = ["username", "password", "email"]

    class Meta(NameForm.Meta):
        fields = ["username", "email"]
        labels = {"email": _("E-mail (optional)")}
        help_texts = NameForm.Meta.help_texts | {"email": _("Used only to reset a forgotten password.")}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def save(self, commit: bool = True) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        user: User = super().save(commit)
        return user


class SignInForm(auth_forms.AuthenticationForm):
    password = _password_field(_("Password"), "current-password")
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("The name or the password is wrong.")
    }

    def clean(self) -> dict[str, Any]:
        assert self.request
        if not self.errors:
            address = rates.address_of(self.request)
            with _counting_failures(rates.WRONG_SIGN_INS, address):
                self._try_password(fold_username(self.cleaned_data["username"]), address)
        return self.cleaned_data

    def _try_password(self, name: str, address: str) -> None:
        try:
            rates.TRIES_AT_A_NAME.count(name, address)  # First, so that guesses sent at once all count.
            try:
                super().clean()
            except forms.ValidationError:
                rates.TRIES_AT_A_NAME.check(name, address)
                raise
        except rates.TooOften as refusal:
            raise forms.ValidationError(_PAUSED, "paused", {"minutes": refusal.minutes}) from refusal
        rates.TRIES_AT_A_NAME.forget(name, address)


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect)
    theme = forms.ChoiceField(
        label=_("Theme"), choices=User.Theme.choices, required=False, widget=forms.RadioSelect
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices, required=False)
    never_waits_to_boost = forms.BooleanField(
        label=_("Do not ask me about hero points"),
        help_text=_(
            "A roll against a secret DC, such as an attack, is then settled at once and cannot be boosted."
        ),
        required=False,
    )


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail (optional)"),
        max_length=254,
        required=False,
        help_text=_("Used only to reset a forgotten password."),
    )
    # Whoever sets the address can reset the password, so it takes the password to set it.
    password = _password_field(_("Your password"), "current-password")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"email": user.email})
        self._user = user

    def clean_password(self) -> None:
        check_own_password(self._user, self.cleaned_data["password"])


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password_field(_("New password"), "new-password", _PASSWORD_ADVICE)
    new_password2 = _password_field(_("New password again"), "new-password")


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    old_password = _password_field(_("Current password"), "current-password")
    new_password1 = _password_field(_("New password"), "new-password", _PASSWORD_ADVICE)
    new_password2 = _password_field(_("New password again"), "new-password")

    def clean_old_password(self) -> str:
        with _counting_failures(rates.WRONG_OWN_PASSWORDS, self.user.pk):
            return super().clean_old_password()

"""Signing up and in, and a person's own settings."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from accounts import actions
from accounts.forms import EmailForm, PreferencesForm, SignInForm, SignUpForm
from accounts.models import User
from accounts.usage import usage_of
from rules.text import Refused


@method_decorator([login_not_required, sensitive_post_parameters("password")], name="dispatch")
class SignUp(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "/"

    def dispatch(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        self.extra_context = {"next": self.get_redirect_url()}
        if not actions.sign_up_is_open():
            status = 403 if request.method == "POST" else 200
            return render(request, "accounts/invitation_only.html", self.extra_context, status=status)
        return cast(HttpResponse, super().dispatch(request, *args, **kwargs))

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            actions.sign_up_uninvited(self.request, form)
        except Refused as refusal:
            form.add_error(None, str(refusal.reason))
            return self.form_invalid(form)
        return HttpResponseRedirect(self.get_success_url())


class SignIn(LoginView):
    authentication_form = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "paused") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


def preferences(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    shown = {name: getattr(user, name) for name in PreferencesForm.base_fields}
    form = PreferencesForm(request.POST or None, initial=shown | {"language": translation.get_language()})
    if not form.is_valid():
        return render(request, "accounts/settings.html", {"form": form, "usage": usage_of(user)})
    User.objects.filter(pk=user.pk).update(**form.cleaned_data)
    with translation.override(form.cleaned_data["language"]):
        messages.success(request, _("Saved."))
    return redirect("accounts:settings")


@sensitive_post_parameters("password")
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
    messages.success(request, _("Saved."))
    return redirect("accounts:settings")

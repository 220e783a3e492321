"""Django's password views, in our pages and words."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from accounts import links, rates
from accounts.addresses import site_url
from accounts.forms import ChangePasswordForm, NewPasswordForm
from accounts.models import fold

_CHANGED = _("Your new password is saved.")


class Change(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangePasswordForm
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:settings")
    success_message = _CHANGED

    @transaction.atomic  # Open sockets hear of the change only once this browser has its new sign-in.
    def form_valid(self, form: ChangePasswordForm) -> HttpResponse:
        return super().form_valid(form)


@method_decorator(login_not_required, name="dispatch")
class Forgotten(views.PasswordResetView):
    template_name = "accounts/forgotten.html"
    subject_template_name = "accounts/mail_subject.txt"
    email_template_name = "accounts/mail.txt"
    token_generator = links.tokens

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/forgotten.html", {"form": None, "sent": False})
        self.extra_context = {"sent": "sent" in request.GET}
        self.extra_email_context = {"site_url": site_url(request)}
        return super().dispatch(request, *args, **kwargs)  # type: ignore[return-value]

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        """Counted whether or not an account has the address, so that a refusal tells nothing."""
        try:
            rates.RESETS_ASKED.count(rates.address_of(self.request))
            rates.RESETS_MAILED.count(fold(form.cleaned_data["email"]))
        except rates.TooOften as refusal:
            form.add_error(None, str(refusal.reason))
            return self.form_invalid(form)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return f"{self.request.path}?sent"


class Set(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/set_password.html"
    token_generator = links.tokens
    success_url = "/"
    post_reset_login = True

    @transaction.atomic
    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        rates.TRIES_AT_A_NAME.forget(form.user.folded_name)
        messages.success(self.request, _CHANGED)
        return super().form_valid(form)

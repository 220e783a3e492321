"""Django's admin, cut down to accounts: it has no route to anything else, and no sign-in of its own."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.options import IS_POPUP_VAR, TO_FIELD_VAR, get_content_type_for_model
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import rates
from accounts.addresses import site_url
from accounts.forms import NameForm
from accounts.links import password_path
from accounts.models import User, fold_username, tidy_username
from accounts.usage import AS_ANNOTATIONS, Usage

# Django's own templates are not searched for messages.
_WORDS = {
    "accounts": _("Accounts"),
    "link": _("Make a password link"),
    "unlock": _("End the pause"),
    "paused": _("Signing in is paused after too many wrong passwords."),
    "advice": _(
        "Give this link to the account's owner. It sets a password, once, within three days. "
        "The account's sign-ins, API tokens and calendar addresses then stop working."
    ),
}


class _Site(admin.AdminSite):
    site_title = site_header = "Dunkel"
    enable_nav_sidebar = False

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Visitors have met the ordinary sign-in before they get here."""
        protected = super().admin_view(view, cacheable)

        @wraps(protected)
        def for_administrators(request: HttpRequest, **arguments: Any) -> Any:
            if not self.has_permission(request):
                raise Http404
            if {IS_POPUP_VAR, TO_FIELD_VAR} & {*request.GET, *request.POST}:
                raise BadRequest("This admin has no pop-ups")  # Django's own fails on an empty field name.
            return protected(request, **{name: str(value) for name, value in arguments.items()})

        return for_administrators

    def get_urls(self) -> list[Any]:
        accounts = _Accounts(User, self)
        routes: list[tuple[str, Callable[..., Any], str]] = [
            ("", accounts.changelist_view, "changelist"),
            ("<int:object_id>/", accounts.change_view, "change"),
            ("<int:object_id>/history/", accounts.history_view, "history"),
            ("<int:object_id>/link/", require_POST(accounts.password_link), "link"),
            ("<int:object_id>/unlock/", require_POST(accounts.unlock), "unlock"),
        ]
        return [
            path(
                "", self.admin_view(lambda request: redirect("admin:accounts_user_changelist")), name="index"
            ),
            *(
                path(f"accounts/{route}", self.admin_view(view), name=f"accounts_user_{name}")
                for route, view, name in routes
            ),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"words": _WORDS}


class _AccountForm(NameForm):
    class Meta(NameForm.Meta):
        fields = ["username", "is_active"]
        help_texts = NameForm.Meta.help_texts | {
            "is_active": _(
                "Without this, the account cannot sign in. Its sign-ins, API tokens and calendar addresses "
                "end for good. Its campaigns and characters stay."
            )
        }

    def clean_username(self) -> str:
        name = tidy_username(self.cleaned_data["username"])
        return name if fold_username(name) == self.instance.folded_name else super().clean_username()


def _is_paused(user: User) -> bool:
    return rates.TRIES_AT_A_NAME.is_used_up(user.folded_name)


class _Accounts(admin.ModelAdmin):  # type: ignore[type-arg]
    form = _AccountForm
    fields = ("username", "is_active", "email", "date_joined", "last_login", "campaigns", "storage")
    list_display = ("username", "storage", "campaigns", "state", "last_login")
    list_per_page = 50
    search_fields = ("username", "email")
    search_help_text = _("Search by name or e-mail address.")
    ordering = ("username",)
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return (
            User.objects.filter(deleted_at=None, stands_in_for="")
            .annotate(**AS_ANNOTATIONS)
            .order_by("username")
        )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [each for each in self.fields[1:] if each != "is_active" or obj == request.user]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # Django would let ?password__startswith= spell out a hash.

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return True

    has_view_permission = has_change_permission

    def has_add_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _WORDS["accounts"]})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        user = self._account(request, object_id)
        context = {"title": user.username, "subtitle": None, "is_paused": _is_paused(user)}
        return super().change_view(
            request, object_id, extra_context=context | {"show_save_and_continue": False}
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # Only these: a password that its owner changes at the same moment must not be put back.
        obj.save(update_fields=["username", "folded_name", "is_active"])

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> LogEntry:
        """Without the name, which must not outlive the account."""
        return LogEntry.objects.create(
            user_id=request.user.pk,  # type: ignore[misc]
            content_type=get_content_type_for_model(obj),
            object_id=str(obj.pk),
            action_flag=CHANGE,
            change_message=message if isinstance(message, str) else json.dumps(message),
        )

    @admin.display(description=_("Status"))
    def state(self, user: User) -> str:
        facts = [
            (not user.is_active, _("Deactivated")),
            (_is_paused(user), _("Paused")),
            (user.is_staff, _("Administrator")),
        ]
        return ", ".join(str(word) for is_so, word in facts if is_so)

    @admin.display(description=_("Campaigns"), ordering="-campaign_count")
    def campaigns(self, user: Any) -> str:
        return Usage(user.campaign_count, user.stored_bytes).campaigns_in_words

    @admin.display(description=_("Storage"), ordering="-stored_bytes")
    def storage(self, user: Any) -> str:
        return Usage(user.campaign_count, user.stored_bytes).storage_in_words

    def password_link(self, request: HttpRequest, object_id: str) -> HttpResponse:
        user = self._account(request, object_id)
        self.log_change(request, user, str(_("Made a password link.")))
        context = {"title": user.username, "link": site_url(request) + password_path(user)}
        return TemplateResponse(request, "admin/link.html", self.admin_site.each_context(request) | context)

    def unlock(self, request: HttpRequest, object_id: str) -> HttpResponse:
        user = self._account(request, object_id)
        rates.TRIES_AT_A_NAME.forget(user.folded_name)
        self.log_change(request, user, str(_("Ended the pause.")))
        self.message_user(request, _("Ended the pause."))
        return redirect("admin:accounts_user_change", user.pk)

    def _account(self, request: HttpRequest, object_id: str) -> User:
        return get_object_or_404(self.get_queryset(request), pk=object_id)


site = _Site()

from django.contrib.auth.decorators import login_not_required
from django.urls import include, path

from accounts import admin
from dunkel.server import errors
from dunkel.server.heavy.client import progress

urlpatterns = [
    path("account/", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("", include("characters.urls")),
    path("", include("monsters.urls")),
    path("", include("maps.urls")),
    path("", include("table.urls")),
    path("", include("sessions.urls")),
    path("", include("journal.urls")),
    path("", include("adventures.urls")),
    path("", include("home.urls")),
    path("", include("search.urls")),
    path("", include("house_rules.urls")),
    path("", include("people.urls")),
    path("", include("exchange.urls")),
    path("rules/", include("reference.urls")),
    path("admin/", admin.site.urls),
    path("progress/", progress, name="progress"),
    path("too-large/", login_not_required(errors.too_large), name="too_large"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

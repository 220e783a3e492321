from django.contrib.auth.decorators import login_not_required
from django.urls import include, path

from dunkel import errors
from dunkel.health import healthz

urlpatterns = [
    path("healthz", login_not_required(healthz), name="healthz"),
    path("account/", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("", include("characters.urls")),
    path("", include("monsters.urls")),
    path("", include("sessions.urls")),
    path("", include("sessions.between_urls")),
    path("", include("journal.urls")),
    path("", include("overview.urls")),
    path("", include("overview.house_rules.urls")),
    path("", include("overview.people.urls")),
    path("", include("exchange.urls")),
    path("rules/", include("rules.reference.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

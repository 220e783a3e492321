from django.urls import path

from exchange.archive import views

app_name = "archive"
_EXPORT = "campaigns/<int:campaign_id>/export/"
urlpatterns = [
    path("campaigns/import/", views.import_, name="import"),
    path(_EXPORT, views.index, name="export"),
    path(_EXPORT + "campaign.zip", views.campaign, name="campaign"),
    path(_EXPORT + "own.zip", views.own, name="own"),
    path(_EXPORT + "bring/", views.bring, name="bring"),
    path(_EXPORT + "ledger.csv", views.ledger, name="ledger"),
    path(_EXPORT + "chronicle.md", views.chronicle, name="chronicle"),
    path(
        "campaigns/<int:campaign_id>/members/<int:member_id>/invite/",
        views.invite_to_seat,
        name="invite_to_seat",
    ),
]

from django.urls import path

from campaign.views import campaigns, members, view_as

app_name = "campaign"
urlpatterns = [
    path("campaigns/new/", campaigns.create, name="create"),
    path("campaigns/<int:campaign_id>/members/", members.members, name="members"),
    path("campaigns/<int:campaign_id>/invitations/new/", members.invite, name="invite"),
    path(
        "campaigns/<int:campaign_id>/invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke"
    ),
    path("campaigns/<int:campaign_id>/invitations/<int:invitation_id>/qr/", members.qr_code, name="qr_code"),
    path("campaigns/<int:campaign_id>/view-as/", view_as.view_as, name="view_as"),
    path("campaigns/<int:campaign_id>/view-as/stop/", view_as.stop, name="stop_viewing_as"),
    path("join/<slug:code>/", members.join, name="join"),
]

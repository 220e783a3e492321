from django.urls import path

from campaign.views import campaigns, members

app_name = "campaign"
urlpatterns = [
    path("campaigns/new/", campaigns.create, name="create"),
    path("campaigns/<int:campaign_id>/members/", members.members, name="members"),
    path("campaigns/<int:campaign_id>/invitations/new/", members.invite, name="invite"),
    path(
        "campaigns/<int:campaign_id>/invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke"
    ),
    path("join/<slug:code>/", members.join, name="join"),
]

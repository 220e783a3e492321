from django.urls import path

from people import character_views, member_views

_CAMPAIGN = "campaigns/<int:campaign_id>/"
_MEMBER = _CAMPAIGN + "members/<int:member_id>/"
_CHARACTER = "characters/<int:character_id>/"

app_name = "people"
urlpatterns = [
    path("account/delete/", member_views.delete_account, name="delete_account"),
    path(_MEMBER, member_views.member, name="member"),
    path(_MEMBER + "role/", member_views.change_role, name="change_role"),
    path(_MEMBER + "hand-over/", member_views.hand_over, name="hand_over"),
    path(_MEMBER + "remove/", member_views.remove, name="remove"),
    path(_CAMPAIGN + "leave/", member_views.leave, name="leave"),
    path(_CAMPAIGN + "archive/", member_views.set_archived, {"archived": True}, name="archive"),
    path(_CAMPAIGN + "reopen/", member_views.set_archived, {"archived": False}, name="reopen"),
    path(_CAMPAIGN + "delete/", member_views.delete_campaign, name="delete_campaign"),
    path(_CAMPAIGN + "restore/", member_views.restore_campaign, name="restore_campaign"),
    path(_CAMPAIGN + "hall/", character_views.hall_of_memory, name="hall"),
    path(
        _CAMPAIGN + "hall/<int:character_id>/restore/",
        character_views.restore_character,
        name="restore_character",
    ),
    path(_CHARACTER + "lend/", character_views.lend, name="lend"),
    path(_CHARACTER + "take-back/", character_views.take_back, name="take_back"),
    path(_CHARACTER + "retire/", character_views.retire, name="retire"),
    path(_CHARACTER + "epitaph/", character_views.epitaph, name="epitaph"),
    path(_CHARACTER + "bring-back/", character_views.bring_back, name="bring_back"),
    path(_CHARACTER + "delete/", character_views.delete_character, name="delete_character"),
    path(_CHARACTER + "replacement/", character_views.make_replacement, name="make_replacement"),
    path(_CHARACTER + "replacement/offer/", character_views.offer_replacement, name="offer_replacement"),
    path(
        _CHARACTER + "replacement/withdraw/",
        character_views.withdraw_replacement,
        name="withdraw_replacement",
    ),
]

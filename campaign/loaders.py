"""What every request at the table or on a sheet reads first."""

from django.db.models import BigIntegerField, Func, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast, Coalesce

from campaign.models import Campaign, Member
from common.prepared import Argument, Prepared


@Prepared
def member_by_user(campaign_id: Argument, user_id: Argument) -> QuerySet[Member]:
    return Member.objects.select_related("campaign", "user").filter(campaign=campaign_id, user=user_id)


@Prepared
def locked_campaign(campaign_id: Argument) -> QuerySet[Campaign]:
    others = Campaign.objects.filter(owner=OuterRef("owner")).exclude(pk=OuterRef("pk")).order_by()
    elsewhere = Subquery(others.values(total=Func("stored_bytes", function="sum")))
    campaigns = Campaign.objects.annotate(owners_other_bytes=Cast(Coalesce(elsewhere, 0), BigIntegerField()))
    return campaigns.select_for_update(no_key=True).filter(pk=campaign_id).order_by()


@Prepared
def member_by_id(member_id: Argument, *, even_deleted: bool) -> QuerySet[Member]:
    seats = Member.with_former if even_deleted else Member.objects
    return seats.select_related("user").filter(pk=member_id, left_at=None)

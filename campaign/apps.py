from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.backends.signals import connection_created


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from accounts.models import access_ended
        from campaign.live.signals import check_sockets_of
        from common.statements import keep_plans

        connection_created.connect(keep_plans)
        user_logged_out.connect(check_sockets_of)
        access_ended.connect(check_sockets_of)

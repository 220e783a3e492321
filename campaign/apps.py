from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.backends.signals import connection_created


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.live.signals import after_signing_out
        from campaign.prepared import keep_plans

        connection_created.connect(keep_plans)
        user_logged_out.connect(after_signing_out)

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.live.signals import after_signing_out

        user_logged_out.connect(after_signing_out)

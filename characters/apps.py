from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.models.log import time_taken_back
        from characters.vitals.clock import close_gap

        time_taken_back.connect(close_gap)

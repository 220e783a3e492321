from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.models.log import time_taken_back
        from characters.gear.things import tell_the_holders
        from characters.models.things import thing_changed
        from characters.vitals.clock import close_gap

        time_taken_back.connect(close_gap)
        thing_changed.connect(tell_the_holders)

from django.apps import AppConfig


class MapsConfig(AppConfig):
    name = "maps"

    def ready(self) -> None:
        from campaign.change import finishing
        from maps.changing import follow_the_light

        finishing.connect(follow_the_light)

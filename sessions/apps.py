from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "game_sessions"  # `sessions` is Django's own.

    def ready(self) -> None:
        from characters.vitals import signals
        from maps.seeing import came_into_sight
        from sessions.play import follow_ups, sighting

        signals.wounded.connect(follow_ups.jolt)
        signals.time_passed.connect(follow_ups.save_each_week)
        came_into_sight.connect(sighting.note_arrivals)

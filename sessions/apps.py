from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "game_sessions"  # `sessions` is Django's own.

    def ready(self) -> None:
        from characters.vitals import signals
        from sessions.play import follow_ups

        signals.wounded.connect(follow_ups.jolt)
        signals.time_passed.connect(follow_ups.save_each_week)

from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "game_sessions"  # `sessions` is Django's own.

"""The portrait, the printed sheet and the character file."""

from django.urls import URLPattern

routes: list[URLPattern] = []

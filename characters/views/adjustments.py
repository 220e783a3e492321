"""The GM's named bonuses and penalties."""

from django.urls import URLPattern

routes: list[URLPattern] = []

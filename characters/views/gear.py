"""The purse, what is carried, and the shop."""

from django.urls import URLPattern

routes: list[URLPattern] = []

"""Speak to each person in their own language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from rules.text import reader_language

Handler = Callable[[HttpRequest], HttpResponse]


def user_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated and request.user.language:
            translation.activate(request.user.language)
        previous = reader_language.set(translation.get_language())
        try:
            return get_response(request)
        finally:
            reader_language.reset(previous)

    return middleware

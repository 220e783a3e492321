"""Measures search in ten years of play, in a test database: pytest -s benchmarks/search.py

The texts are made-up words, drawn so that a few are very common and most are rare.
"""

import random
from itertools import accumulate
from statistics import median
from time import perf_counter

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.models import LogEntry
from characters.models import Creature
from dunkel.demo.table import Table, player_of, set_table
from journal.models import Audience, Kind, Page

ENTRIES, PAGES, RUNS = 100_000, 1_000, 5
_DICE = random.Random(1)
_WORDS = ["".join(_DICE.choices("abdefghiklmnoprstuvåäö", k=7)) for _ in range(20_000)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def _prose(length: int) -> str:
    return " ".join(_DICE.choices(_WORDS, cum_weights=_WEIGHTS, k=length))


def _fill(table: Table) -> None:
    campaign, gm = table.campaign, table.gm
    entries = LogEntry.objects.unfiltered().bulk_create(
        (LogEntry(campaign=campaign, actor=gm, text_sv=_prose(8), text_en=_prose(8)) for _ in range(ENTRIES)),
        batch_size=2000,
    )
    lines = Creature.history.through
    lines.objects.bulk_create(
        (lines(creature_id=_DICE.choice(table.party).pk, logentry=entry) for entry in entries),
        batch_size=2000,
    )
    Page.objects.bulk_create(
        Page(
            campaign=campaign,
            author=gm,
            title=_prose(2),
            kind=Kind.NOTE,
            text=_prose(400),
            audience=Audience.ALL,
        )
        for _ in range(PAGES)
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


@pytest.mark.django_db(transaction=True)
def test_search_in_ten_years_of_play(client: Client) -> None:
    table = set_table()
    _fill(table)
    url = reverse("search:results", args=[table.campaign.pk])
    searches = {"rare word": _WORDS[5000], "commonest word": _WORDS[0], "two letters": _WORDS[0][:2]}
    searches["two words"] = f"{_WORDS[0]} {_WORDS[300]}"
    for member in (table.gm, player_of(table.warrior)):
        client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
        for label, words in searches.items():
            times = []
            for _ in range(RUNS):
                start = perf_counter()
                reply = client.get(url, {"q": words})
                times.append(perf_counter() - start)
                assert b"found-log" in reply.content
            print(f"{member.role}, {label}: {median(times) * 1000:.0f} ms")

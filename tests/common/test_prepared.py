"""Prepared queries give what the ORM gives."""

import pytest
from django.db import connection
from django.http import Http404
from django.utils import timezone

from campaign.models import LogEntry, Member
from characters.loaders import characters_of
from characters.models import Character, Improvement
from common.json_rows import RowsOf, rows_in
from common.prepared import Prepared, among
from common.statements import insert, update
from tests.cast import statements

AWKWARD = '100% $1 \'); -- \\ "Åke" 🐉'


def columns(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_models_come_with_their_json_dates_relations_and_annotations(cast):
    [prepared] = Prepared(characters_of)(cast.campaign.pk)
    [plain] = characters_of(cast.campaign)
    assert columns(prepared) == columns(plain)
    with statements() as asked:
        assert columns(prepared.owner.user) == columns(plain.owner.user)
        assert columns(prepared.campaign) == columns(plain.campaign)
        assert prepared.borrower is None
    assert not asked


def test_each_call_has_its_own_arguments_and_each_shape_its_own_query(cast):
    @Prepared
    def roles(ids, *, order):
        return Member.objects.filter(among("pk", ids)).order_by(order).values_list("role")

    both = [cast.gm.pk, cast.owner.pk]
    assert roles(both, order="role") == [("gm",), ("player",)]
    assert roles(both, order="-role") == [("player",), ("gm",)]
    assert roles([cast.owner.pk], order="role") == [("player",)]
    assert roles([], order="role") == []


def test_postgresql_keeps_the_plan_of_a_prepared_query_and_of_no_other(cast):
    Prepared(lambda pk: Member.objects.filter(pk=pk).values_list("joined_at"))(cast.gm.pk)
    list(Member.objects.values_list("left_at"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = [statement for (statement,) in cursor.fetchall()]
    assert sum('AS "joined_at" FROM' in each for each in kept) == 1
    assert not any('AS "left_at" FROM' in each for each in kept)


@pytest.mark.parametrize("pk", [0, 2**63 - 1, 2**63, -(10**30)])
def test_an_id_of_any_size_is_simply_not_found(cast, pk):
    with pytest.raises(Http404):
        Prepared(lambda pk: Member.objects.filter(pk=pk)).get_or_404(pk)


def test_inserted_rows_read_back_as_they_were_with_their_ids_in_order(cast):
    made = insert(
        LogEntry(campaign=cast.campaign, actor=cast.gm, kind="test", text_en=AWKWARD, text_sv=str(place))
        for place in range(3)
    )
    stored = LogEntry.objects.unfiltered().filter(kind="test").defer("words").order_by("pk")
    assert [columns(each) for each in stored] == [columns(each) for each in made]


def test_rows_fetched_with_their_owner_are_its_own_and_in_order(cast):
    cast.buy("defence", "life")
    characters = Character.objects.annotate(rows=RowsOf(Improvement.objects.all(), "creature"))
    found = rows_in(Improvement, characters.get(pk=cast.character.pk).rows)
    assert [each.key for each in found] == ["defence", "life"]
    assert list(map(columns, found)) == list(map(columns, cast.character.improvements.all()))


def test_an_update_writes_the_named_columns_of_one_row(cast):
    entry, other = cast.campaign.log.unfiltered()[:2]
    entry.text_en, entry.confidant_id, entry.kind = AWKWARD, cast.owner.pk, "not saved"
    update(entry, "text_en", "confidant_id")
    stored = LogEntry.objects.unfiltered().get(pk=entry.pk)
    assert (stored.text_en, stored.confidant, stored.kind == entry.kind) == (AWKWARD, cast.owner, False)
    assert LogEntry.objects.unfiltered().get(pk=other.pk).text_en == other.text_en


def test_a_moment_in_a_filter_is_refused_since_it_would_never_move():
    until_now = Member.objects.filter(joined_at__lt=timezone.now())
    with pytest.raises(TypeError, match="stand still"):
        Prepared(lambda: until_now)()
    with pytest.raises(TypeError, match="stand still"):
        RowsOf(until_now, "campaign")


def test_rows_fetched_with_their_owner_have_times_and_not_text(cast):
    members = Member.objects.annotate(rows=RowsOf(Member.objects.all(), "campaign", to="campaign"))
    found = rows_in(Member, members.get(pk=cast.gm.pk).rows)
    assert list(map(columns, found)) == list(map(columns, cast.campaign.members.order_by("pk")))

"""The journal's pages."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from ninja import Query, Router
from pydantic import Field

from adventures.inputs import Prose, Title
from campaign.access import gm_of, member_of, require_gm
from campaign.change import locked
from characters.advancement.forms import MAX_AWARD
from common.inputs import Flag, Given, Id, PathId, one_of, text, whole
from exchange.api.fields import Shown
from exchange.api.gate import Call
from exchange.api.paging import Page, Paging
from journal import models
from journal.access import Right, page_of, pages_of, right_to
from journal.actions import deletion, quests, sharing, writing
from journal.controls import digest_of
from journal.drafts import Draft, Sharing
from journal.links import Directory
from journal.models import MAX_TITLE, Audience, Kind, Quest, QuestState
from rules.text import Refused, Text

router = Router(tags=["Journal"])
_ALL = "/campaigns/{campaign_id}/pages"
_ONE = _ALL + "/{page_id}"
_Title = Annotated[Title, text(MAX_TITLE, 1)]
_Kind = Annotated[str, one_of(Kind.values)]
_CHANGED = Text(
    "The page has changed since that version. Read it again.",
    "Sidan har ändrats sedan den versionen. Läs den igen.",
)


class JournalPage(Shown):
    id: int
    title: str
    kind: str
    text: str = Field(description="Markdown, without what is hidden from you.")
    gm_text: str | None = Field(description="For a GM.")
    audience: str
    may_edit: bool
    version: str = Field(description="Send it with a change, so that it overwrites nobody's.")
    quest_state: str | None
    reward: int | None = Field(description="Of a quest, in FP to each. For a GM.")

    @classmethod
    def of(cls, row: models.Page, directory: Directory) -> Self:
        viewer, draft = directory.viewer, Draft.of(row, directory)
        quest = (getattr(row, "quest", None) or Quest()) if row.kind == Kind.QUEST else None
        return cls(
            id=row.pk,
            title=draft.title,
            kind=draft.kind,
            text=draft.text,
            gm_text=draft.gm_text if viewer.is_gm else None,
            audience=row.audience,
            may_edit=right_to(viewer, row) >= Right.EDIT,
            version=digest_of(draft.version),
            quest_state=quest.state if quest else None,
            reward=quest.reward if quest and viewer.is_gm else None,
        )


class Readers(Given):
    audience: Literal["gm", "chosen", "all"] = Field(
        "gm", description="A player is always among the readers of their own page."
    )
    reader_ids: list[Id] = Field([], max_length=1000, description="Of the members who are `chosen`.")
    readers_may_edit: Flag = False

    @property
    def sharing(self) -> Sharing:
        return Sharing(Audience(self.audience), frozenset(self.reader_ids), self.readers_may_edit)


class NewPage(Readers):
    title: _Title
    kind: _Kind = Kind.NOTE.value
    text: Prose = ""
    gm_text: Prose = Field("", description="For a GM.")


class PageChanges(Given):
    """Only what is given changes."""

    version: Annotated[str, text(40, 1)] = Field(description="The page's, as you read it.")
    title: _Title | None = None
    kind: _Kind | None = None
    text: Prose | None = None
    gm_text: Prose | None = Field(None, description="For a GM.")


class QuestChanges(Given):
    state: Annotated[str, one_of(QuestState.values)] | None = None
    reward: Annotated[int, whole(0, MAX_AWARD)] | None = None


@router.get(_ALL, response=Page[JournalPage])
def list_pages(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """Those that you may read."""
    directory = Directory(member_of(request, campaign_id))
    return paging.of_rows(
        pages_of(directory.viewer).select_related("quest"), lambda row: JournalPage.of(row, directory)
    )


@router.post(_ALL, response={201: JournalPage})
def create_page(request: Call, campaign_id: PathId, body: NewPage) -> JournalPage:
    member = member_of(request, campaign_id)
    if body.gm_text:
        require_gm(member)
    made = writing.create_page(
        member, Draft(body.title, body.kind, body.text, body.gm_text), body.sharing, request.form_token
    )
    return get_page(request, campaign_id, made.pk)


@router.get(_ONE, response=JournalPage)
def get_page(request: Call, campaign_id: PathId, page_id: PathId) -> JournalPage:
    member = member_of(request, campaign_id)
    return JournalPage.of(page_of(member, page_id), Directory(member))


@router.patch(_ONE, response=JournalPage)
def change_page(request: Call, campaign_id: PathId, page_id: PathId, body: PageChanges) -> JournalPage:
    """It is refused if someone has changed the page since `version`."""
    member = member_of(request, campaign_id)
    if body.gm_text is not None:
        require_gm(member)
    with locked(campaign_id):
        page = page_of(member, page_id, Right.EDIT)
        if digest_of((saved := Draft.of(page, member)).version) != body.version:
            raise Refused(_CHANGED)
        draft = replace(saved, **body.model_dump(exclude={"version"}, exclude_none=True))
        writing.edit_page(member, page, draft, saved.version, token=request.form_token)
    return get_page(request, campaign_id, page_id)


@router.delete(_ONE, response={204: None})
def delete_page(request: Call, campaign_id: PathId, page_id: PathId) -> None:
    """For its author or a GM, who can restore it in the journal for 30 days."""
    member = member_of(request, campaign_id)
    deletion.delete_page(member, page_of(member, page_id, Right.MANAGE), request.form_token)


@router.put(_ONE + "/readers", response=JournalPage)
def share_page(request: Call, campaign_id: PathId, page_id: PathId, body: Readers) -> JournalPage:
    """For its author or a GM."""
    member = member_of(request, campaign_id)
    sharing.share_page(member, page_of(member, page_id, Right.MANAGE), body.sharing, request.form_token)
    return get_page(request, campaign_id, page_id)


@router.post(_ONE + "/show", response=JournalPage)
def show_page(request: Call, campaign_id: PathId, page_id: PathId) -> JournalPage:
    """For a GM: it becomes everyone's, and goes on the stage."""
    gm = gm_of(request, campaign_id)
    sharing.reveal_page(gm, page_of(gm, page_id), request.form_token)
    return get_page(request, campaign_id, page_id)


@router.patch(_ONE + "/quest", response=JournalPage)
def change_quest(request: Call, campaign_id: PathId, page_id: PathId, body: QuestChanges) -> JournalPage:
    """For a GM."""
    quests.set_quest(gm_of(request, campaign_id), page_id, request.form_token, **dict(body))
    return get_page(request, campaign_id, page_id)

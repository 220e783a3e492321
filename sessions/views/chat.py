"""Writing in the chat, and taking it back."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.change import FormToken
from campaign.fields import Form
from campaign.models import Member
from sessions.actions import chat
from sessions.forms.play import MessageForm
from sessions.views.posts import table_post
from table.screens import CHAT_READER


def say(request: HttpRequest, campaign_id: int) -> HttpResponse:
    @table_post(MessageForm)
    def send(member: Member, form: Form, token: FormToken) -> None:
        data, key = form.cleaned_data, CHAT_READER.format(campaign_id)
        chat.say(member, data["text"], token, to_id=data["to"], creature=data["creature"] or "")
        if request.session.get(key) != data["to"]:  # So that the line after a whisper is no public one.
            request.session[key] = data["to"]

    return send(request, campaign_id)


@table_post(Form)
def remove(member: Member, form: Form, token: FormToken, entry_id: int) -> None:
    chat.remove_message(member, entry_id, token)


@table_post(Form)
def put_back(member: Member, form: Form, token: FormToken, entry_id: int) -> None:
    chat.put_message_back(member, entry_id, token)


_TABLE = "campaigns/<int:campaign_id>/table/"
routes = [
    path(_TABLE + "say/", say, name="say"),
    path(_TABLE + "messages/<int:entry_id>/remove/", remove, name="remove_message"),
    path(_TABLE + "messages/<int:entry_id>/put-back/", put_back, name="put_message_back"),
]

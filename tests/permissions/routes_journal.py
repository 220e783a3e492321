from django.core.files.uploadedfile import SimpleUploadedFile

from journal.actions.deletion import delete_page
from journal.actions.pictures import add_picture, remove_picture
from journal.drafts import Draft
from tests.journal import vault
from tests.journal.desk import Desk, photo
from tests.permissions.walk import EDITORS, GM, MEMBERS, PLAYERS, Route, campaign

NEW = {"title": "Tornet", "kind": "place", "audience": "all"}
EDIT = {"title": "Ruinen", "kind": "place", "version": Draft("Tornet", "place").version}


def written(cast):
    return Desk(cast).write("Tornet", by=cast.owner)


def page(cast):
    return [cast.campaign.pk, written(cast).pk]


def version(cast):
    row = written(cast)
    Desk(cast).edit(row, text="Högt")
    return [cast.campaign.pk, row.pk, row.versions.last().pk]


def picture(cast):
    row = written(cast)
    add_picture(cast.owner, row, photo())
    return [cast.campaign.pk, row.pk, row.pictures.get().pk]


def removed(cast):
    row = written(cast)
    add_picture(cast.owner, row, photo())
    remove_picture(cast.owner, row, row.pictures.get().pk)
    return [cast.campaign.pk, row.pk, row.pictures.get().pk]


def secret_picture(cast):
    row = written(cast)
    add_picture(cast.gm, row, photo(), gm_only=True)
    return [cast.campaign.pk, row.pk, row.pictures.get().pk]


def deleted(cast):
    row = written(cast)
    delete_page(cast.owner, row)
    return [cast.campaign.pk, row.pk]


def notes(cast):
    return [cast.campaign.pk, vault.held(cast.gm, {"Byn.md": "En by"}).pk]


def upload(cast):
    return {"picture": SimpleUploadedFile("karta.jpg", photo())}


ROUTES = [
    Route("journal:index", MEMBERS, campaign),
    Route("journal:new", PLAYERS, campaign),
    Route("journal:new", PLAYERS, campaign, post=NEW),
    Route("journal:preview", PLAYERS, campaign, post={"text": "Högt"}),
    Route("journal:preview", EDITORS, page, post={"text": "Högt"}),
    Route("journal:deleted", MEMBERS, campaign),
    Route("journal:page", MEMBERS, page),
    Route("journal:edit", EDITORS, page),
    Route("journal:edit", EDITORS, page, post=EDIT),
    Route("journal:share", EDITORS, page, post={"audience": "all"}),
    Route("journal:reveal", GM, page, post={}),
    Route("journal:chronicle", MEMBERS, campaign),
    Route("journal:delete", EDITORS, page, post={}),
    Route("journal:restore", EDITORS, deleted, post={}),
    Route("journal:history", MEMBERS, page),
    Route("journal:version", MEMBERS, version),
    Route("journal:restore_version", EDITORS, version, post={}),
    Route("journal:add_picture", EDITORS, page, post=upload),
    Route("journal:picture", MEMBERS, picture),
    Route("journal:show_picture", GM, secret_picture, post={}),
    Route("journal:hide_picture", GM, picture, post={}),
    Route("journal:restore_picture", EDITORS, removed, post={}),
    Route("journal:remove_picture", EDITORS, picture, post={}),
    Route("notes:upload", GM, campaign),
    Route("notes:upload", GM, campaign, post=lambda _cast: {"notes": vault.uploads({"Byn.md": "En by"})}),
    Route("notes:preview", GM, lambda cast: notes(cast)[:1]),
    Route("notes:bring_in", GM, notes, post={"kept": 0}),
    Route("notes:discard", GM, notes, post={}),
    Route("search:results", MEMBERS, campaign),
    Route("campaign:view_as", GM, campaign),
    Route("campaign:view_as", GM, campaign, post=lambda cast: {"member": cast.owner.pk}),
    Route("campaign:stop_viewing_as", MEMBERS, campaign, post={}),
    Route("home:more", MEMBERS, campaign),
]

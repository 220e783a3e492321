from base64 import b64encode

from characters.files.portraits import set_portrait
from characters.files.uploads import upload_character
from tests.characters.files.uploading import attached, character_file, picture
from tests.permissions.walk import EDITORS, GM, MEMBERS, OWNER, PLAYERS, Route, campaign, character


def portrayed(cast):
    set_portrait(cast.owner, cast.character, picture())
    return character(cast)


def uploaded(cast):
    upload = upload_character(cast.owner, character_file(portrait=b64encode(picture()).decode()))
    return [cast.campaign.pk, upload.pk]


ROUTES = [
    Route("characters:portrait", MEMBERS, portrayed),
    Route("characters:set_portrait", EDITORS, character),
    Route("characters:set_portrait", EDITORS, character, lambda cast: {"picture": attached(picture())}),
    Route("characters:remove_portrait", EDITORS, portrayed, {}),
    Route("characters:download", EDITORS, character),
    Route("characters:print", PLAYERS, character),
    Route("characters:blank_sheet", MEMBERS, campaign),
    Route("characters:upload", PLAYERS, campaign),
    Route("characters:upload", PLAYERS, campaign, lambda cast: {"file": attached(character_file())}),
    Route("characters:review_upload", EDITORS, uploaded),
    Route("characters:upload_portrait", EDITORS, uploaded),
    Route("characters:approve_upload", GM, uploaded, {}),
    Route("characters:decline_upload", GM, uploaded, {}),
    Route("characters:withdraw_upload", OWNER, uploaded, {}),
]

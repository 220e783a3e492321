from io import BytesIO

import pytest
from django.urls import reverse
from PIL import ExifTags, Image

from characters.creation import loans
from characters.files import pictures
from characters.files.portraits import remove_portrait, set_portrait
from common.pictures import MAX_BYTES
from rules.text import Refused
from tests.cast import client_of, text_of
from tests.characters.files.uploading import attached, encoded, picture


def portrait_of(content):
    return Image.open(BytesIO(pictures.portrait_from(content)))


def test_a_phone_photo_comes_out_upright_small_and_without_its_metadata():
    sideways = Image.new("RGB", (4000, 3000), "blue")
    sideways.paste("red", (0, 0, 2000, 3000))  # Orientation 6 turns the left side up.
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Hemlig"})
    stored = pictures.portrait_from(encoded(sideways, "JPEG", exif=exif))
    portrait = Image.open(BytesIO(stored))
    assert (portrait.format, portrait.size) == ("WEBP", (512, 512))
    assert portrait.getpixel((490, 20))[0] > 200 > portrait.getpixel((20, 490))[0]
    assert b"Hemlig" not in stored


@pytest.mark.parametrize(
    ("mode", "grey", "kind"),
    [
        ("L", 128, "JPEG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("I;16", 128 * 256, "PNG"),
        ("L", 128, "GIF"),
        ("RGB", "grey", "WEBP"),
        ("RGB", "grey", "AVIF"),
    ],
)
def test_grey_stays_grey_however_it_was_saved(mode, grey, kind):
    portrait = portrait_of(encoded(Image.new(mode, (60, 40), grey), kind))
    assert portrait.size == (40, 40)
    assert portrait.getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=4)


def test_a_transparent_drawing_stays_transparent():
    assert portrait_of(encoded(Image.new("RGBA", (9, 9)))).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "cannot be read"),
        (lambda: picture()[:300], "cannot be read"),
        (lambda: encoded(Image.new("L", (9, 9)), "TIFF"), "cannot be read"),
        (lambda: encoded(Image.new("1", (7100, 7100))), "too many pixels"),
        (lambda: picture() + bytes(MAX_BYTES), "larger than 15 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        pictures.portrait_from(make())


def test_a_portrait_is_shown_to_every_member_and_cached_only_in_their_own_browser(cast):
    client_of(cast.owner).post(
        reverse("characters:set_portrait", args=[cast.character.pk]), {"picture": attached(picture())}
    )
    address = f"{reverse('characters:portrait', args=[cast.character.pk])}?v={cast.fresh().portrait_version}"
    spectator = client_of(cast.spectator)
    assert address in text_of(spectator.get(cast.campaign.get_absolute_url()))
    reply = spectator.get(address)
    assert (reply["Content-Type"], reply["Cache-Control"]) == ("image/webp", "private, max-age=31536000")
    assert Image.open(BytesIO(reply.content)).size == (256, 256)


def test_a_new_portrait_gets_a_new_address_and_a_refused_one_changes_nothing(cast):
    set_portrait(cast.owner, cast.character, picture())
    first = cast.fresh().portrait_version
    url = reverse("characters:set_portrait", args=[cast.character.pk])
    reply = client_of(cast.owner).post(url, {"picture": attached(b"text")})
    assert "cannot be read" in text_of(reply)
    assert cast.fresh().portrait_version == first
    set_portrait(cast.gm, cast.character, picture())
    assert cast.fresh().portrait_version != first


def test_a_removed_portrait_is_gone(cast):
    set_portrait(cast.owner, cast.character, picture())
    remove_portrait(cast.owner, cast.character)
    assert cast.fresh().portrait_version is None
    assert (
        client_of(cast.owner).get(reverse("characters:portrait", args=[cast.character.pk])).status_code == 404
    )


def test_a_photo_of_48_megapixels_is_taken():
    assert portrait_of(encoded(Image.new("L", (8000, 6000)), "JPEG")).size == (512, 512)


def test_a_borrower_is_not_shown_the_portrait_form_that_would_refuse_them(cast):
    loans.lend(cast.owner, cast.character, cast.other.pk)
    address = reverse("characters:set_portrait", args=[cast.character.pk])
    assert [client_of(who).get(address).status_code for who in (cast.owner, cast.other)] == [200, 403]

"""Photos as phones and cameras really write them, as portraits and in the journal."""

import struct
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import ExifTags, Image
from selectolax.lexbor import LexborHTMLParser

from characters.models.uploads import Portrait
from common import pictures
from journal.actions.pictures import add_picture
from journal.models import Picture
from tests.cast import client_of, refusal
from tests.characters.files.uploading import attached, encoded
from tests.journal.desk import Desk

TEXT, SHORT = 2, 3


def sideways(kind, *tags):
    """Upright, its red half is at the top. A tag is its number, type, count and four bytes."""
    photo = Image.new("RGB", (128, 64), "blue")
    photo.paste("red", (0, 0, 64, 64))
    rows = sorted([(ExifTags.Base.Orientation, SHORT, 1, b"\0\6"), *tags])
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">H", len(rows))
    exif += b"".join(struct.pack(">HHI4s", *row) for row in rows) + bytes(4)
    return encoded(photo, kind, exif=exif)


def is_upright(picture):
    return picture.getpixel((55, 5))[0] > 200 > picture.getpixel((5, picture.height - 5))[0]


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
@pytest.mark.parametrize(
    "tag",
    [
        (ExifTags.Base.XResolution, TEXT, 3, b"72"),
        (ExifTags.Base.ResolutionUnit, TEXT, 2, b"2"),
        (ExifTags.Base.GPSInfo, TEXT, 4, b"off"),
    ],
)
def test_a_tag_of_the_wrong_type_does_not_keep_a_photo_from_being_turned(kind, tag):
    picture = pictures.decoded(sideways(kind, tag), 512)
    assert picture.size == (64, 128)
    assert is_upright(picture)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "HEIF"])
def test_a_photo_whose_metadata_is_unreadable_is_taken(kind):
    assert sorted(pictures.decoded(sideways(kind).replace(b"MM\0*", b"oops"), 512).size) == [64, 128]


def test_an_iphones_heic_becomes_an_upright_portrait_or_picture_without_its_metadata(cast):
    photo = sideways("HEIF", (ExifTags.Base.Artist, TEXT, 4, b"Ulf"))
    assert photo[4:12] == b"ftypheic"
    address = reverse("characters:set_portrait", args=[cast.character.pk])
    client_of(cast.owner).post(address, {"picture": attached(photo)})
    add_picture(cast.gm, Desk(cast).write("Tornet"), photo)
    for stored in (bytes(Portrait.objects.get().image), bytes(Picture.objects.get().image)):
        assert is_upright(Image.open(BytesIO(stored)))
        assert b"Ulf" not in stored


def test_half_a_heic_is_refused_with_the_formats_that_work():
    assert "whole JPEG, HEIC" in refusal(
        pictures.decoded, (whole := sideways("HEIF"))[: len(whole) // 2], 512
    )


def test_the_file_pickers_offer_heic(cast):
    pages = (
        reverse("characters:manage", args=[cast.character.pk]),
        Desk(cast).write("Tornet").get_absolute_url(),
    )
    for page in pages:
        fields = LexborHTMLParser(client_of(cast.gm).get(page).content)
        assert fields.css_first("[name=picture]").attributes["accept"] == pictures.ACCEPT

"""Notes as a GM hands them in."""

from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from exchange.notes.actions import hold_notes
from exchange.notes.folder import Folder
from exchange.notes.reading import Notes
from tests.journal.desk import photo

VAULT = {
    "Valv/.obsidian/app.json": "{}",
    "Valv/.trash/Gammalt.md": "Slängt",
    "__MACOSX/Valv/._Start.md": "\0",
    "Valv/Start.md": "Börja i [[Kvarnbyn#Smedjan|byn]] hos [Åsa](Personer/%C3%85sa.md).\n\n"
    "![[karta.jpg|300]]",
    "Valv/Platser/Kvarnbyn.md": "---\ntags: by\n---\n## Smedjan\n![Ässjan](../bilder/en%20ässja.jpg)\n"
    "%% Under golvet: ![[lönngång.jpg]] %%\n![[borta.png]]",
    "Valv/Personer/Åsa.md": "Bor i [[kvarnbyn]].",
    "Valv/bilder/karta.jpg": photo(),
    "Valv/bilder/en ässja.jpg": photo(50, 30),
    "Valv/bilder/lönngång.jpg": photo(60, 30),
    "Valv/bilder/oanvänd.jpg": photo(),
    "Valv/Regler.pdf": "%PDF",
}


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def uploads(files):
    return [
        SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        for name, content in files.items()
    ]


def read(files):
    return Notes(Folder(uploads({"valv.zip": zipped(files)})))


def held(gm, files=VAULT):
    return hold_notes(gm, read(files))

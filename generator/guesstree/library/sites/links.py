"""The file of `site --links`, which lists files beside a site for its page to link to."""

from collections.abc import Iterable
from pathlib import Path

import orjson

from guesstree.files import StrPath, read_bytes
from guesstree.model.errors import InputError
from guesstree.reading.text import decode
from guesstree.render.page.site import Download

SHAPE = '[{"title": "Card", "description": "To print.", "files": {"A4": "card.pdf"}}]'


def links_json(downloads: Iterable[Download]) -> bytes:
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps([download._asdict() for download in downloads], option=options)


def read_links(path: StrPath | None) -> list[Download]:
    if path is None:
        return []
    content = read_bytes(Path(path))
    try:
        if isinstance(entries := orjson.loads(decode(content, None)), list):
            return list(map(_download, entries))
    except ValueError:
        pass
    raise InputError(f"{path} must be JSON in UTF-8, of the form {SHAPE}.")


def _download(entry: object) -> Download:
    match entry:
        case {"title": str(title), "description": str(description), "files": dict(files)}:
            if all(isinstance(path, str) for path in files.values()):
                return Download(title, description, files)
    raise ValueError

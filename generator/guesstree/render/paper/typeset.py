"""Making a PDF from a typst template and data.

Each template follows tiles.typ, which reads the data. Words reach it only as JSON strings, which
typst never reads as markup. If it sets `document(date: none)`, equal data gives equal bytes.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import orjson
import typst

from guesstree.model.errors import InputError

Paper = Literal["a4", "letter"]
Data = dict[str, Any]

TILES = Path(__file__).with_name("tiles.typ")
PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
NOT_IN_MONO = "ǺḔḖḮṎṐṒṤṦṺẢẤẦẨẪẮẲẴẺẾỀỂỄỈỎỐỒỔỖỞỦỬỶ"
"""Capitals that DejaVu Sans Mono builds from parts, with the mark over the next letter."""


def paper_size(paper: Paper) -> tuple[float, float]:
    """The width and the height in points. Raises InputError for an unknown paper."""
    if paper not in PAPERS:
        raise InputError(f"The paper must be {' or '.join(PAPERS)}, not {paper}.")
    return PAPERS[paper]


def page_count(pdf: bytes) -> int:
    """For a PDF from a `Press`, which leaves the record of each page uncompressed."""
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def needs_serif(letters: Iterable[str]) -> bool:
    """Whether words with these letters must be set in Libertinus Serif, not in the usual font."""
    return any(letter in NOT_IN_MONO for letter in letters)


@dataclass(frozen=True)
class Press:
    """typst with one template and one set of fonts."""

    template: bytes
    fonts: typst.Fonts

    @classmethod
    def of(cls, template: Path, letters: Iterable[str]) -> "Press":
        """With the bundled fonts, which are the same everywhere; the system's too if needed.

        Raises InputError if no font has one of the letters.
        """
        needed = sorted(set(letters))
        for system in (False, True):
            fonts = typst.Fonts(include_system_fonts=system)
            if _draws(fonts, needed):
                return cls(TILES.read_bytes() + template.read_bytes(), fonts)
        letter = next((letter for letter in needed if not _draws(fonts, [letter])), needed[0])
        raise InputError(
            f"No font on this computer can print the letter '{letter}' (U+{ord(letter):04X}). "
            "Install one that has it, such as a Noto font."
        )

    def pdf(self, data: Mapping[str, Any]) -> bytes:
        return typst.compile(
            self.template, font_paths=self.fonts, sys_inputs=_inputs(data), pdf_tags=False
        )

    def query(self, data: Mapping[str, Any], label: str) -> Any:
        """The value of the template's one `metadata` element with this label, such as a size."""
        found = typst.query(
            self.template,
            f"<{label}>",
            field="value",
            one=True,
            font_paths=self.fonts,
            sys_inputs=_inputs(data),
        )
        return orjson.loads(found)


def _inputs(data: Mapping[str, Any]) -> dict[str, str]:
    return {"data": orjson.dumps(data).decode()}


def _draws(fonts: typst.Fonts, letters: Sequence[str]) -> bool:
    """Whether each letter leaves a mark. PDF/A forbids the box for a missing glyph."""
    if not all(letter.isprintable() and not letter.isspace() for letter in letters):
        return False
    try:
        typst.compile(
            b"#sys.inputs.letters",
            font_paths=fonts,
            sys_inputs={"letters": " ".join(letters)},
            pdf_standards=["a-2b"],
            timestamp=0,
        )
    except typst.TypstError:
        return False
    return True

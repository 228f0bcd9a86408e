"""The files of viewer/, which a wheel holds in the package and a checkout at its top."""

from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def viewer_path(name: str) -> Path:
    packaged = PACKAGE / "viewer"
    return (packaged if packaged.is_dir() else PACKAGE.parent.parent / "viewer") / name


def viewer_file(name: str) -> str:
    """The text of one file of the viewer."""
    return viewer_path(name).read_text(encoding="utf-8")

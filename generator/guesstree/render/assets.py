"""The files of viewer/, which a wheel holds in the package and a checkout at its top."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def viewer_file(name: str) -> str:
    """The text of one file of the viewer."""
    packaged = PACKAGE / "viewer"
    folder = packaged if packaged.is_dir() else PACKAGE.parent.parent / "viewer"
    return (folder / name).read_text(encoding="utf-8")

"""An HTML file that holds its own styles and scripts, and may load or run nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from string import Template

from guesstree.render.assets import viewer_file


def document(template: str, styles: Sequence[str], scripts: Sequence[str], **markup: str) -> bytes:
    """A template of viewer/, filled with the named files and with markup that is already safe."""
    style = "\n".join(map(viewer_file, styles))
    script = "\n".join(['"use strict";', *map(viewer_file, scripts)])
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = Template(viewer_file("head.html")).substitute(policy=policy, style=style)
    return Template(viewer_file(template)).substitute(markup, head=head, script=script).encode()


def _source(text: str) -> str:
    """The Content-Security-Policy source that allows exactly this text."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

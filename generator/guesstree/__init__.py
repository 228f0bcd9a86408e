"""Whole Wordle strategies, worked out in advance. These names are the public API.

Each is imported when it is first used, so that a look-up pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from guesstree.advice import advise as advise
    from guesstree.analysis import best as best
    from guesstree.analysis import review as review
    from guesstree.api import build as build
    from guesstree.api import save as save
    from guesstree.certificates import certify as certify
    from guesstree.errors import GuesstreeError as GuesstreeError
    from guesstree.errors import InputError as InputError
    from guesstree.errors import InvalidTreeError as InvalidTreeError
    from guesstree.errors import MachineError as MachineError
    from guesstree.errors import NoCertificateError as NoCertificateError
    from guesstree.errors import NoTreeError as NoTreeError
    from guesstree.formats import load as load
    from guesstree.pockets import pocket as pocket
    from guesstree.pockets import render_pocket as render_pocket
    from guesstree.pockets import save_pocket as save_pocket
    from guesstree.progress import Progress as Progress
    from guesstree.publishing import render_page as render_page
    from guesstree.publishing import render_sheet as render_sheet
    from guesstree.publishing import render_site as render_site
    from guesstree.publishing import with_certificate as with_certificate
    from guesstree.ranking.comparison import compare as compare
    from guesstree.ranking.openers import rank_openers as rank_openers
    from guesstree.results.advice import Advice as Advice
    from guesstree.results.advice import Slip as Slip
    from guesstree.results.advice import Step as Step
    from guesstree.results.analysis import Choice as Choice
    from guesstree.results.analysis import Review as Review
    from guesstree.results.analysis import ReviewedRow as ReviewedRow
    from guesstree.results.certificate import CertificateReport as CertificateReport
    from guesstree.results.pocket import Pocket as Pocket
    from guesstree.results.pocket import PocketReport as PocketReport
    from guesstree.results.ranking import Comparison as Comparison
    from guesstree.results.ranking import RankedOpener as RankedOpener
    from guesstree.rules import Row as Row
    from guesstree.rules import Rules as Rules
    from guesstree.rules import score as score
    from guesstree.settings import Search as Search
    from guesstree.settings import Settings as Settings
    from guesstree.tree import Node as Node
    from guesstree.tree import Statistics as Statistics
    from guesstree.tree import Tree as Tree
    from guesstree.verifier import Problem as Problem
    from guesstree.verifier import Report as Report
    from guesstree.verifier import verify as verify
    from guesstree.verifier.certificate import check as check
    from guesstree.verifier.pocket import verify_pocket as verify_pocket
    from guesstree.wordlists import load_words as load_words

__version__ = "1.0.0"

_NAMES = {
    "advice": ("advise",),
    "analysis": ("best", "review"),
    "api": ("build", "save"),
    "certificates": ("certify",),
    "errors": (
        "GuesstreeError",
        "InputError",
        "InvalidTreeError",
        "MachineError",
        "NoCertificateError",
        "NoTreeError",
    ),
    "formats": ("load",),
    "pockets": ("pocket", "render_pocket", "save_pocket"),
    "progress": ("Progress",),
    "publishing": ("render_page", "render_sheet", "render_site", "with_certificate"),
    "ranking.comparison": ("compare",),
    "ranking.openers": ("rank_openers",),
    "results.advice": ("Advice", "Slip", "Step"),
    "results.analysis": ("Choice", "Review", "ReviewedRow"),
    "results.certificate": ("CertificateReport",),
    "results.pocket": ("Pocket", "PocketReport"),
    "results.ranking": ("Comparison", "RankedOpener"),
    "rules": ("Row", "Rules", "score"),
    "settings": ("Search", "Settings"),
    "tree": ("Node", "Statistics", "Tree"),
    "verifier": ("Problem", "Report", "verify"),
    "verifier.certificate": ("check",),
    "verifier.pocket": ("verify_pocket",),
    "wordlists": ("load_words",),
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'guesstree' has no attribute {name!r}")
        return getattr(import_module(f"guesstree.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULES]

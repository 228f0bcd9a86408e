"""The referee: checks any tree by replaying it. It never imports the solver."""

from guesstree.formats.problems import Problem
from guesstree.verifier.checks import Report, verify

__all__ = ["Problem", "Report", "verify"]

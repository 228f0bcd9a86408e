"""The referee: checks any tree by replaying it. It never imports the solver."""

from guesstree.model.results.problems import Problem
from guesstree.model.results.report import Report
from guesstree.verifier.checks import verify

__all__ = ["Problem", "Report", "verify"]

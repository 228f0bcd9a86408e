"""Marks for the tests that cannot run on every system."""

import sys

import pytest


def posix_only(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"not on Windows: it {reason}")


def linux_only(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"only on Linux: it {reason}")

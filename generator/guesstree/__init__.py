"""Whole Wordle strategies, worked out in advance. The names in __init__.pyi are the public API.

Each is imported when it is first used, so that a look-up pays only for what it needs.
"""

import lazy_loader

__version__ = "2.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

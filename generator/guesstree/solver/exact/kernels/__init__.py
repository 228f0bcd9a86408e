"""The compiled part of the search. docs/algorithms.md gives each bound and why it is sound.

Kernels allocate nothing and check no bounds: `engine.py` sizes all memory, and they work on
pointers into it.
"""

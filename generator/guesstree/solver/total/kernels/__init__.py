"""The compiled part of the exact search. docs/algorithms.md gives each bound and why it is sound.

Kernels allocate nothing and check no bounds. They work on pointers into the memory that
`total/buffers.py` sizes.
"""

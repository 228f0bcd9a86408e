"""What compiled code stands on: vectors, pointers, the compiler and its cache.

Only `compiler`, `pipeline` and `vectors` import numba, and they are imported only to compile.
"""

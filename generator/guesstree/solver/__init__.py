"""Everything that chooses guesses. It needs numpy, and numba to compile its searches."""

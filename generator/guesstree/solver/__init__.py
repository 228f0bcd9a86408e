"""Everything that chooses guesses. It needs numpy, and its searches need numba."""

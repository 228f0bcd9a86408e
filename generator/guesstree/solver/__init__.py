"""Everything that chooses guesses. Needs numpy; only `solver.exact` needs numba."""

"""The branch-and-bound search: Python drivers here, compiled code in `kernels`."""

"""The compiled part of the search for few losses. It builds on `total/kernels/`."""

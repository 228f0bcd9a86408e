"""What compiled code stands on: the compiler's set-up and cache, vectors and pointers."""

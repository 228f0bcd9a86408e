"""The public functions. Each turns its keywords into a Spec, and has the workers answer it."""

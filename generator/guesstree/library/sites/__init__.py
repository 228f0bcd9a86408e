"""Sites of many trees, which are built and typeset side by side."""

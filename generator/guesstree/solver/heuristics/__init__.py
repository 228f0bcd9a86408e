"""Strategies that choose one guess at a time with no search, and the growing of their trees."""

"""Keeping a dated history up to date. Nothing else in the package fetches from the web."""

SOURCE = "https://www.nytimes.com/svc/wordle/v2/{date}.json"
"""The game's own address. It is undocumented, and it also serves the answers of days to come."""

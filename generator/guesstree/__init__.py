"""Whole Wordle strategies, worked out in advance."""

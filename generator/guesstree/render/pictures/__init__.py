"""Drawings, graphs and plots."""

"""Ranking openers and comparing strategies. The command line imports this file at every start."""

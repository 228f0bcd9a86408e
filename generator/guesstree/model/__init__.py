"""The game, a tree and a question about them, as plain values. It needs no other library."""

"""The exact search for the smallest total over the answers."""

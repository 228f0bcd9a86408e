"""The site for the real game: many trees, built side by side and resumably."""

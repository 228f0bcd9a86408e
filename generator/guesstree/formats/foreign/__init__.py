"""Other programs' layouts of a tree, which are read but never written."""

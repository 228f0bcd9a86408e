"""The referee: checks any tree by replaying it. It never imports the solver."""

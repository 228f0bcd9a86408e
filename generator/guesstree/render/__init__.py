"""Trees and results as people see them: in a terminal, a page, a PDF or a plot."""

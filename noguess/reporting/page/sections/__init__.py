"""The page's sections. Each has a template of its name, and is empty with nothing to show."""

"""The report: records → analysis → a page, a summary, JSON and CSV."""

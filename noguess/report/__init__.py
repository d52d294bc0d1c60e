"""The report: a finished analysis in; a page, a summary, JSON and CSV out."""

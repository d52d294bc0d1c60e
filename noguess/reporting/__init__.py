"""The report and the diff: the analysis and its findings, and then the page."""

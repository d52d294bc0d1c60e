"""The answer, in sentences that the page, the summary and the terminal share."""

"""The guesswork on typed grids, drawings and sheets of squares. It takes no new layouts."""

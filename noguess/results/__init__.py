"""A struct for each kind of result, and the function that builds it."""

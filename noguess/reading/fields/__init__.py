"""The names of a record's members, and the forms that the value of each may take."""

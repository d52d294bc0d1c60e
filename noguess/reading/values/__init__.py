"""The forms that the value of each of our keys may take."""

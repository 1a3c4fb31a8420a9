"""The one reading of a user's X and y: kinds of column, labels, limits, wording."""

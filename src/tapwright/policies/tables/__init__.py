"""A table in, with a task for each row, and a table out, read from a list on the screen."""

"""Running a user's own game: its turn in Python, and a checked kernel that gives the same results."""

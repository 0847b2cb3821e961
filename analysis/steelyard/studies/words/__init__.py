"""Everything that a player reads: the names of sides, labels, cases and verdicts."""

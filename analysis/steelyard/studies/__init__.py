"""Studies: questions put to several runs, which end in a verdict."""

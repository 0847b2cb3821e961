"""What users import: the kinds of scenario, the analyses and their results."""

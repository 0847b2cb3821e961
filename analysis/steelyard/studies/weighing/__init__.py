"""Weighing a rule: armies meet each other without it and with it, in games that are set up from the rule itself."""

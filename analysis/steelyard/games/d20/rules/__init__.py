"""The procedures of the rules. They make no choices, and are told distances and sides."""

"""The analyses that go beyond variants and sweeps. Each takes an `Inquiry` and its own keys, and gives an `Answer`."""

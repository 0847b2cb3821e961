"""The analyses that go beyond variants and sweeps. Each takes an `AnalysisContext` and its own keys, and gives an `Answer`."""

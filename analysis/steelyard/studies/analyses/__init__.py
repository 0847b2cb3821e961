"""The analyses beyond variants and sweeps. Each takes an `AnalysisContext` and its keys, and gives an `Answer`."""

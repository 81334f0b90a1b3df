"""Verdicts on facts that players tap in. Each one is the engine's."""

"""The line protocol: one JSON object a line each way, for four players in partnerships."""

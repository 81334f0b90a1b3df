"""Looking back on games: statistics, the chat summary, the spreadsheet. No database, no web."""

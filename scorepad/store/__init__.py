"""The database: models, migrations, and the few functions that read and change a game."""

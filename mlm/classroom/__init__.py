"""What a class does with the experiments: lessons, worksheets, the game, rooms and records."""

"""What a class does with the experiments: examples, worksheets, the game, rooms, the guided path and marking."""

"""What a student is led through: the guided path."""

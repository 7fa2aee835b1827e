"""The parts that experiments are built from. None of these is an experiment."""

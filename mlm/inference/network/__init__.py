"""Running a batch of passes through the weights. Every module here loads torch."""

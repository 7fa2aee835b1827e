"""What a teacher edits or brings: examples, worksheets and the guided path."""

"""A student's lab record: its file, the checklist, and marking."""

"""Live rooms, where a class plays against BERT."""

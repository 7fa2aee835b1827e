"""Bringing a model from the Hub or a folder into memory, once, and saying why that failed."""

"""A teacher's file -> cells -> questions -> a model's answers."""

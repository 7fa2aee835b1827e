"""Lessons: a teacher's Markdown, with figures and questions."""

"""Lessons: a teacher's Markdown file, a student's way through it, and the marking of hand-ins."""

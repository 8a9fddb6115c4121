"""Seeded problems, their marking, and the records of a student's progress."""

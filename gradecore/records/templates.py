"""Blank files for a teacher who has no gradebook to export."""

import pandas as pd

TEMPLATES = {
    "One mark a row": ["Student ID", "Name", "Class", "Exam", "Date", "Subject", "Score", "Out of"],
    "Subjects across": ["Student ID", "Name", "Class", "Exam", "Date", "Maths", "English", "Science"],
    "Tests across": ["Student ID", "Name", "Class", "Subject", "Test 1", "Test 2", "Test 3"],
    "Transcript": ["Student ID", "Name", "Major", "Term", "Course", "Title", "Credits", "Outcome", "Grade"],
}


def template(name: str) -> pd.DataFrame:
    return pd.DataFrame(columns=TEMPLATES[name])

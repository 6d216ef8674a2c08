"""Each student's next term: likely courses, grades, and a planner. Only `forecast` and what it uses need torch."""

"""The two kinds of records, and reading them from files."""

from gradecore.records.exams import ExamRecords
from gradecore.records.transcripts import Transcript

Records = ExamRecords | Transcript

__all__ = ["ExamRecords", "Records", "Transcript"]

import json

from gradecore.records.reading.remembering import recalled, worth_remembering

FIRST = "ID,Name,Date,Art,Extra|1,Ana Roth,3/4/24,x,1|2,Bo Lund,3/4/24,Ana,2|3,Cy,3/4/24,8,1"
CHOSEN = {
    "date_order": "month",
    "read_as": {"x": "absent", "Ana": "unmarked"},
    "columns": {"Extra": "ignore"},
    "full_marks": {"Art": "20"},
}


def test_the_next_file_of_that_shape_asks_nothing(reading):
    stored = json.dumps(worth_remembering(reading(FIRST), reading(FIRST, **CHOSEN)))
    assert "Ana" not in stored
    content = "ID,Name,Date,Art,Maths,Extra|1,Ana Roth,5/6/24,X,3,1|2,Bo Lund,5/6/24,9,4,1"
    assert reading(content).shape == reading(FIRST).shape
    again = reading(content, **vars(recalled(reading(content), json.loads(stored))))
    assert again.settled
    assert again.entries.date[0].month == 5
    assert again.entries.groupby("subject").max_score.max().fillna(0).to_dict() == {"Art": 20, "Maths": 0}


def test_what_the_file_shows_beats_what_was_remembered(reading):
    stored = worth_remembering(reading(FIRST), reading(FIRST, **CHOSEN))
    choices = recalled(reading("ID,Name,Date,Art|1,Ana,25/6/24,75"), stored)
    assert (choices.date_order, choices.full_marks) == ("", {})

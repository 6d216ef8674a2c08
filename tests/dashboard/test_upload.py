import pytest

from gradecore.workspace.datasets import list_datasets, load_records

FIRST = "ID,Name,Exam,Date,Subject,Score|007,Ana Roth,T1,3/4/24,Art,5|008,Bo Lund,T1,3/4/24,Art,6"


def named(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def save(app):
    named(app.button, "Save").click().run()
    assert not app.exception and not app.error


@pytest.fixture
def upload(open_page):
    def send(*contents):
        app = open_page("upload")
        files = [(f"file{n}.csv", text.replace("|", "\n").encode(), "text/csv") for n, text in enumerate(contents)]
        app.file_uploader[0].set_value(files).run()
        assert not app.exception
        return app

    return send


@pytest.fixture
def saved(workspace):
    return lambda: load_records(workspace, *list_datasets(workspace))


def test_a_question_is_asked_once_and_the_next_file_adds(upload, saved, workspace):
    app = upload(FIRST)
    assert named(app.button, "Save").disabled
    app.radio[0].set_value("month").run()
    save(app)
    assert saved().table.date[0].month == 3

    app = upload("ID,Name,Exam,Date,Subject,Score|7,Ana Roth,T2,5/6/24,Art,7|8,Bo Lund,T1,3/4/24,Art,9")
    assert named(app.button, "Save").disabled
    named(app.radio, "Are they the same").set_value(True).run()
    assert app.dataframe[-3].value[["before", "after"]].to_numpy().tolist() == [["6", "9"]]
    assert saved().table.score.tolist() == [5, 6]
    save(app)
    assert saved().table[["student", "score"]].to_numpy().tolist() == [["007", 5], ["008", 9], ["007", 7]]
    assert list_datasets(workspace)[0].change == "Upload of one file"


def test_two_exports_with_their_subjects_and_order(upload, saved):
    app = upload("ID,Final,Midterm,Total|1,5,6,11", "ID,Final,Midterm|1,7,see me|2,,4")
    named(app.text_input, "Or the mark").set_value("8").run()
    for turn, subject in enumerate(["Art", "Maths"]):
        [box for box in app.text_input if box.label == "Subject"][turn].set_value(subject).run()
    named(app.number_input, "The file does not give").set_value(20).run()
    named(app.checkbox, "This order is right").check().run()
    save(app)
    records = saved()
    assert records.order_confirmed
    assert records.table[["subject", "score", "max_score"]].fillna(0).to_numpy().tolist() == [
        ["Art", 5, 20], ["Art", 6, 20], ["Maths", 7, 0], ["Maths", 8, 0], ["Maths", 0, 0], ["Maths", 4, 0],
    ]  # fmt: skip


def test_an_unreadable_file_can_be_mended_and_saves_nothing_until_then(upload, workspace, saved):
    app = upload("Kennung,T1|1,5|2,6")
    assert app.error and named(app.button, "Save").disabled and not list_datasets(workspace)
    named(app.selectbox, "Students are told apart").set_value("Kennung").run()
    save(app)
    assert saved().table.student.tolist() == ["1", "2"]


def test_a_scale_that_could_run_either_way_is_asked(upload, saved):
    app = upload("ID,Term,Course,Grade|1,1,A,1.3|1,2,B,5")
    assert named(app.button, "Save").disabled
    named(app.selectbox, "Grade scale").set_value("5-1").run()
    save(app)
    assert saved().attempts.passed.tolist() == [1, 0]


def test_the_same_marks_under_another_name_are_proposed_as_one_exam(upload, saved):
    content = "ID,Exam,Art|" + "|".join(f"{n},Mock,{10 + n}" for n in range(6))
    save(upload(content))
    app = upload(content.replace("Mock", "Trial"))
    assert "saved already" in app.info[0].value
    named(app.checkbox, "It is the same exam").uncheck().run()
    save(app)
    assert saved().exams == ("Mock", "Trial")

from dashboard.parts import opened, training
from gradecore.workspace.datasets import create_dataset, load_records


def test_starting_a_job_lets_go_of_the_other_data_sets(open_page, workspace, school, monkeypatch):
    loaded = []

    def load(workspace, dataset):
        loaded.append(dataset.name)
        return load_records(workspace, dataset)

    monkeypatch.setattr(opened, "load_records", load)
    monkeypatch.setattr(training, "start_job", lambda *_: None)
    first = create_dataset(workspace, "First", school)
    page = open_page("forecast")
    second = create_dataset(workspace, "Second", school)
    page.run().selectbox("dataset picker").set_value(second.id).run()
    del loaded[:]
    page.button("start/forecast").click().run()
    assert loaded == []
    page.selectbox("dataset picker").set_value(first.id).run()
    assert loaded == ["First"]

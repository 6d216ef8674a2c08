from gradecore.records.checking import check_records


def test_a_paper_on_which_a_whole_class_has_zero_is_pointed_out(school):
    table = school.table
    paper = (table.exam == school.exams[1]) & (table.subject == "Art") & (table["class"] == "Class 2")
    zeroed = school.with_table(table.assign(score=table.score.mask(paper | (table.index == 0), 0)))
    assert check_records(zeroed).zero_papers.to_numpy().tolist() == [[school.exams[1], "Art", "Class 2", paper.sum()]]
    assert check_records(school).zero_papers.empty

def test_targets_and_effort_are_not_marks(marks):
    file = "Name,Maths Target,Maths,Effort,Animal behaviour,Effort,Predicted grade Art|Ana,60,55,1,70,2,5"
    assert marks(file) == ["Ana/file/Maths=55", "Ana/file/Animal behaviour=70"]


def test_a_year_names_the_exam_where_nothing_else_does(marks):
    assert marks("Name,Year,Maths|Ana,2024,55|Ana,2025,56") == ["Ana/2024/Maths=55", "Ana/2025/Maths=56"]
    assert marks("Name,Year,Maths|Ana,7,55|Bo,8,56") == ["Ana/file/Maths=55", "Bo/file/Maths=56"]


def test_two_lists_side_by_side_are_refused_but_a_repeated_name_is_not(reading, marks):
    assert "side by side" in reading("Name,Maths,,Name,Maths|Ana,55,,Cy,40|Bo,65,,Di,80").problem
    assert marks("Name,Maths,Name,Art|Ana,55,Ana,40") == ["Ana/file/Maths=55", "Ana/file/Art=40"]

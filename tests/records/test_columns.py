import json

from gradecore.records.columns import fingerprint


def test_a_students_latest_details(read):
    records = read("ID,Name,Class,Exam,Score|2,,B,T2,5|2,Bo,A,T1,5|1,,,T1,5")
    assert records.students.reset_index().to_numpy().tolist() == [["1", "", ""], ["2", "Bo", "B"]]
    assert records.with_table(records.table.head(0)).students.empty


def test_restored_records_are_the_same(read, school):
    for records in (school, read("ID,Term,Course,Grade|1,1,A,B+")):
        again = records.restored(records.table, json.loads(json.dumps(records.settings())))
        assert fingerprint(again.table, again.settings()) == fingerprint(records.table, records.settings())

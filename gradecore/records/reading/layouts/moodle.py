"""Moodle: an item can appear once for each way of showing it. Only Real with Percentage gives its full marks."""

from gradecore.records.reading.layouts import NOT_A_MARK, TOTAL, Layout

ACTIVITY = (
    r"(?:(?:Quiz|Assignment|Lesson|Workshop|Forum|Glossary|Database|SCORM package|H5P|Interactive Content|"
    r"External tool|Attendance|Cuestionario|Tarea|Examen|Test|Devoir|Aufgabe|Questionário|Tarefa|Sınav|Ödev|测验|作业)"
    r" ?[:：] ?)?"
)
REAL = r" ?\((?:Real|Brut|Brute|Punkte|Reale|Gerçek|实数|分数|Значение|Бали)\)"
PERCENT = r" ?\((?:Percentage|Porcentaje|Pourcentage|Prozent|Porcentagem|Percentuale|Yüzde|百分比|Процент)\)"

LAYOUT = Layout(
    "Moodle grades",
    signature=[
        r"First name|Vorname|Nombre|Prénom|Nome|Adı?|名字?|Имя|Ім.я|ID number|Last downloaded.*",
        rf".+(?:{REAL}|{PERCENT}| \(Letter\))",
    ],
    ignored={
        r"[^:]*(\btotal|gesamt|\bsumme|\btoplamı|总分|总计) ?\([^()]*\)": TOTAL,
        r"(Total (del?|du|do|da|categoría)|Summe für|Totale|Итог)[^:]*\([^()]*\)": TOTAL,
        r".+\((Letter|Letra|Lettre|Note)\)": "a mark shown as a letter",
        r"Last downloaded from this course": "the time of the download",
        r".+\(Feedback\)|Institution|Department|Suspended": NOT_A_MARK,
    },
    marks={rf"{ACTIVITY}(?P<title>.+?){REAL}": "score", rf"{ACTIVITY}(?P<title>.+?){PERCENT}": "percent"},
    other_marks=False,
    gradebook=True,
)

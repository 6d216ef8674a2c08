"""What a column's heading says that it holds, in the languages that gradebooks commonly come in."""

import re
from functools import lru_cache

from gradecore.records.reading.text import word_set, words

# Where a table has two headings for one role, the earlier one here is used.
HEADINGS = {
    "student": """student id, student number, student no, student #, student code, student num, pupil id,
        pupil number, learner id, id number, sid, 学号, 學號, 学生学号, 学生编号, 自定义考号, 学籍号, upn,
        admission number, admission no, adm no, registration number, reg no, matric no, matric number,
        matriculation number, matrikelnummer, matrícula, öğrenci no, öğrenci numarası, okul no, numara, mssv,
        mã sv, mã sinh viên, mã học sinh, número de id, número de identificación, numéro d'identification,
        numéro étudiant, n° étudiant, id-nummer, schüler-id, número de identificação, id alumno, id estudiante,
        candidate number, candidate no, user id, person id, id, roll number, roll no, roll, 考号, student, pupil,
        learner, candidate, alumno, estudiante, aluno, élève, étudiant, schüler, öğrenci, 学生, ученик, студент""",
    "email": """email, email address, e-mail, e-mail address, student email, mail, correo, correo electrónico,
        dirección de correo, dirección de correo electrónico, adresse de courriel, adresse e-mail, courriel,
        e-mail-adresse, endereço de email, e-posta, e-posta adresi, 邮箱, 电子邮件地址, електронна адреса,
        адреса електронної пошти, адрес электронной почты""",
    "username": "username, login, login id, netid, nombre de usuario, anmeldename, 用户名",
    "name": """name, student name, full name, pupil name, learner name, candidate name, names, students, pupils,
        name of student, student's name, 姓名, 学生姓名, 名字, nombre completo, nombre y apellidos,
        apellidos y nombre, nome completo, nom complet, nom prénom, nom et prénom, ad soyad, adı soyadı, họ tên,
        họ và tên, фио, піб, naam, 氏名, 이름""",
    "first_name": "first name, given name, forename, first, prénom, vorname, nombre, nome, ad, adı, tên, 名, имя, ім'я",
    "last_name": """last name, surname, family name, last, nom, nom de famille, nachname, apellido, apellidos,
        apellido(s), sobrenome, cognome, soyad, soyadı, 姓, фамилия, прізвище""",
    "sitting_number": "准考证号, exam number, exam no, seat number, seat no, 座位号, 座号, 考场号",
    "class": """class, class name, class id, form, homeroom, tutor group, section, sections, section name, group,
        set, 班级, 班級, 班, 班别, 行政班, klasse, classe, clase, grupo, groupe, gruppe, turma, sınıf, şube, lớp,
        класс, клас""",
    "exam": """exam, exam name, examination, exam title, assessment, assessment name, test, test name, assignment,
        assignment name, exam id, exam type, quiz, task, sitting, 考试, 考试名称, 考試, examen, prueba, evaluación,
        évaluation, épreuve, contrôle, prüfung, klausur, prova, avaliação, sınav, kỳ thi, экзамен""",
    "date": """date, exam date, test date, assessment date, date taken, date of exam, date of test, due date, 日期,
        考试日期, 考试时间, fecha, datum, data, tarih, ngày, ngày thi, дата""",
    "subject": """subject, subject name, subject code, subj, discipline, paper, 科目, 学科, asignatura, materia,
        matière, fach, disciplina, ders, môn, môn học, предмет, vak""",
    "score": """score, mark, marks, raw score, raw mark, marks obtained, mark obtained, obtained marks,
        points earned, exam score, test score, exam mark, test mark, scale score, 成绩, 成績, 得分, 分数, 总评成绩,
        最终成绩, 总评, 原始分, nota, calificación, puntuación, note, punkte, puan, not, notu, điểm, voto, cijfer,
        оценка, балл, оцінка, points, pts, result, puntos, бали""",
    "grade": "grade, final grade, course grade, letter grade, official grade, grade code, harf notu, 等级",
    "percent": "percent, percentage, %, pct, score %, mark %",
    "max_score": """max score, max, maximum, max mark, max marks, maximum mark, maximum marks, maximum score,
        max points, maximum points, out of, marks out of, full marks, full mark, full score, points possible,
        possible points, possible, marks available, total possible, 满分, 滿分, 满分值, sur, barème, máximo,
        nota máxima, max punkte, maximalpunkte, tam puan""",
    "rank": """rank, class rank, rank in class, class position, position, 班次, 班级排名, 班名次, 班级名次, 班排名,
        班排, rang""",
    "status": """status, score status, grade status, 成绩标识, 状态, 考试状态, absent, 缺考, attendance, flag,
        remark, remarks, 备注, comment, comments, notes, estado, statut, durum""",
    "term": """term, term code, semester, academic term, term name, term id, academic period, trimester, quarter,
        session, period, 开课学期, 学年学期, 学期, semestre, trimestre, periodo, dönem, yarıyıl, học kỳ, семестр""",
    "year": "academic year, school year, year, 学年, año, année, jahr, schuljahr, yıl, năm học",
    "course": """course code, course, course id, module code, module, unit code, 课程编号, 课程代码, 课程号,
        ders kodu, mã môn học, mã học phần, mamh, curso, cours, kurs""",
    "course_number": "course number, course no, course num, catalog number, catalog nbr, catalog, crse numb, crse",
    "title": """title, course title, course name, module title, module name, 课程名称, 课程名, 课程, ders adı,
        tên môn học""",
    "credits": "credits, credit, credit hours, units, ects, hours, 学分, créditos, crédits, kredi, số tín chỉ",
    "outcome": "outcome, student outcome, learning outcome, abet outcome, program outcome, outcome code",
    "major": "major, programme, program, degree, 专业, bölüm, carrera, ngành",
}
IDENTITY = ("student", "email", "username", "name", "first_name", "last_name", "sitting_number")
_LISTED = [
    (words(heading).replace(" ", ""), role) for role, listed in HEADINGS.items() for heading in listed.split(",")
]
ROLES = {heading: (role, preference) for preference, (heading, role) in enumerate(_LISTED)}
PERSON = ROLES["student"][1]  # from here on, a `student` heading may stand over names as well as over IDs

SUBJECTS = word_set("""maths, math, mathematics, further maths, english, english language, english literature, ela,
    literature, language, language arts, reading, writing, listening, spelling, science, physics, chemistry,
    biology, bio, chem, history, geography, politics, civics, economics, business, accounting, social studies,
    social science, psychology, sociology, philosophy, religion, religious studies, re, art, arts, music, drama,
    pe, physical education, computing, computer science, ict, technology, design, french, german, spanish, chinese,
    latin, italian, japanese, arabic, hindi, urdu, turkish, 语文, 数学, 英语, 外语, 日语, 物理, 化学, 生物, 政治,
    历史, 地理, 科学, 体育, 音乐, 美术, 技术, 信息技术, 道德与法治, 道法, 理综, 文综, 語文, 數學, 英語,
    matemáticas, lengua, inglés, ciencias, física, química, biología, historia, geografía, matemática, português,
    mathématiques, français, anglais, physique, chimie, histoire, géographie, svt, mathe, mathematik, deutsch,
    englisch, physik, chemie, biologie, geschichte, erdkunde, kunst, musik, sport, matematik, türkçe, fizik, kimya,
    biyoloji, coğrafya, ingilizce, fen, toán, văn, математика, физика, химия, история""")
EXAM_WORD = re.compile(
    r"\b(tests?|exams?|examen|quiz|mid ?terms?|mid|finals?|mocks?|assessment|assignment|homework|hw|essay|project|lab|"
    r"unit|week|term|semester|autumn|spring|summer|fall|winter|prueba|parcial|controle|devoir|klausur|prufung|prova|"
    r"sinav|yazili|vize|[tq](?=\d))(\b|\d)|考|测|期中|期末|作业|[一二三]模"
)
CLASS_NAME = re.compile(r"(class|form|section|group|period|klasse|classe) .+|.*班|\d{1,2} ?[a-z]")
TOTAL_WORDS = word_set("""total, totals, subtotal, sum, average, avg, mean, median, overall, aggregate, gpa, cgpa,
    rank, ranking, position, place, percentile, percentage, percent, %, promedio, media, moyenne, rang, gesamt,
    summe, durchschnitt, schnitt, toplam, ortalama, tổng, итого, сумма""")
TOTAL_FILLERS = word_set("""class, year, school, grand, weighted, final, current, running, course, term, semester,
    score, scores, mark, marks, points, grade, in, of, out, the, all, exam, test, quiz, general, generale, del,
    curso""")
CHINESE_TOTAL = re.compile(
    r"总分|總分|总成绩|合计|总计|平均|均分|排名|名次|[班校级年]次|[班校级年]排|位次|进退|[三四五六九]科|语数[英外]"
)
NOT_MARKS = word_set("""#, no, nr, n°, s/n, s no, sl no, sr no, serial, serial no, row, index, number, 序号, 编号,
    stt, sıra, sıra no, age, 年龄, edad, alter, gender, sex, 性别, dob, date of birth, birth date, birthday, phone,
    phone number, mobile, telephone, 电话, zip, postcode, room, seat, 考场, year group, grade level, level, 年级,
    school, school id, cohort, absences, days absent, days present, attendance %, attendance rate, lates, tardies,
    weight, timestamp, last access, target, target grade, predicted, predicted grade, change, difference, progress,
    fsm, sen, eal""")


@lru_cache(maxsize=4096)
def known_heading(heading: str) -> tuple[str, int]:
    """A heading's role and its preference (lower is better); the role is "" for an unknown heading."""
    if len(heading) > 60:
        return "", 0
    found = ROLES.get(words(heading).replace(" ", ""))
    # "Score (out of 50)" and "Date (dd/mm/yyyy)" are still those columns, but "Test (1)" is a test.
    bare = ROLES.get(words(re.sub(r"[(\[（].*|(/|out of) ?\d+$", "", heading)).replace(" ", ""))
    return found or (bare if bare and bare[0] in ("score", "date", "student", "name", "grade") else ("", 0))


def role_of(heading: str) -> str:
    return known_heading(heading)[0]


def is_subject(label: str) -> bool:
    return words(label) in SUBJECTS


def is_exam(label: str) -> bool:
    return bool(EXAM_WORD.search(words(label)))


def is_total(heading: str) -> bool:
    """True of "Class rank" and "Maths total", but not of "Final Exam" or "Mean and median quiz"."""
    parts = [part for part in words(heading).split() if not part.isdecimal()]
    if CHINESE_TOTAL.search(heading) or parts in (["final", "grade"], ["final", "score"], ["final", "mark"]):
        return True
    if not set(parts) & TOTAL_WORDS or (parts[-1] == "%" and len(parts) > 1 and not set(parts[:-1]) & TOTAL_WORDS):
        return False
    return parts[-1] in ("total", "subtotal", "average", "avg", "rank") or all(
        part in TOTAL_WORDS or part in TOTAL_FILLERS or part in SUBJECTS for part in parts
    )

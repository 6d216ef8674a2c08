"""Google Classroom: students go by email, and two rows beneath the headings give dates and points."""

from gradecore.records.reading.layouts import TOTAL, Layout

LAYOUT = Layout(
    "Google Classroom grades",
    signature=[r".*(e-?mail|correo|courriel|e-posta|пошт|почт|邮件).*"],
    beneath=r"Points|Puntos|Pontos|Punkte|Punti|Puan|Бали|Баллы",
    ignored={r"Overall grade|Calificación general": TOTAL},
    gradebook=True,
)

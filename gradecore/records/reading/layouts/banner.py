"""Banner: a change of grade adds a row, and the one with the highest sequence number stands."""

from gradecore.records.reading.layouts import Layout

LAYOUT = Layout(
    "Banner transcript",
    signature=[r"(SHRTCKN|SFRSTCR)[_ ]TERM[_ ]CODE"],
    roles={
        "SPRIDEN_ID": "student",
        "SHRTCKN_PIDM": "student",
        "SPRIDEN_PIDM": "student",
        "SPRIDEN_FIRST_NAME": "first_name",
        "SPRIDEN_LAST_NAME": "last_name",
        "SHRTCKN_TERM_CODE": "term",
        "SFRSTCR_TERM_CODE": "term",
        "SHRTCKN_SUBJ_CODE": "subject",
        "SSBSECT_SUBJ_CODE": "subject",
        "SHRTCKN_CRSE_NUMB": "course_number",
        "SSBSECT_CRSE_NUMB": "course_number",
        "SHRTCKN_CRN": "section",
        "SHRTCKN_CRSE_TITLE": "title",
        "SHRTCKG_CREDIT_HOURS": "credits",
        "SHRTCKG_SEQ_NO": "revision",
        "SHRTCKG_GRDE_CODE_FINAL": "grade",
        "SFRSTCR_GRDE_CODE": "grade",
        "SGBSTDN_MAJR_CODE_1": "major",
    },
)

"""`gradecore report`."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gradecore.cli.options import Device, DeviceName, PassMark, Seed
from gradecore.cli.output import note, progress_bar
from gradecore.cli.report_request import Kind, Request, checked_kind
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError

if TYPE_CHECKING:
    from gradecore.reports.document import Report
    from gradecore.reports.stationery import Stationery

Option = typer.Option
SUFFIXES = (".pdf", ".png", ".zip")
ALL_IN_ONE = "This file holds every student's page. Print it one-sided. To send pages out, make a .zip instead."


@reads_records
def report(
    source: Source,
    out: Annotated[Path, Option(help="A .pdf, a .png for each page, or a .zip with a PDF for each student.")],
    kind: Annotated[Kind | None, Option(help="By default, the class pack, or one student's page.")] = None,
    class_name: Annotated[str | None, Option("--class", help="One class, or one major. By default, all.")] = None,
    student: Annotated[str | None, Option(help="One student's ID, or their name if no one shares it.")] = None,
    family: Annotated[bool, Option("--family", help="The family copy: nothing of other students or staff.")] = False,
    hide_names: Annotated[bool, Option("--hide-names", help="Stand-ins for names and IDs, and no notes.")] = False,
    rank: Annotated[bool, Option("--rank", help="Add the class rank to the family copy.")] = False,
    group: Annotated[bool, Option("--group", help="Add the similarity group to the family copy.")] = False,
    forecast: Annotated[bool | None, Option(help="By default, in all but the family copy.", show_default=False)] = None,
    at: Annotated[str | None, Option(help="The exam of a class pack's summary. By default, the latest.")] = None,
    meeting: Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="By default, the latest.")] = None,
    plan: Annotated[Path | None, Option(help="Planned courses for advising sheets: student, course.")] = None,
    declared: Annotated[Path | None, Option(help="Declared prerequisites: prerequisite, course.")] = None,
    pass_mark: PassMark = None,
    paper: Annotated[Literal["a4", "letter"] | None, Option(case_sensitive=False, help="By default, a4.")] = None,
    school: Annotated[str | None, Option(help="The name at the head of each page.")] = None,
    logo: Annotated[Path | None, Option(help="A PNG or JPEG for the head of each page.")] = None,
    seed: Seed = 0,
    device: Device = DeviceName.auto,
) -> None:
    """Write a report as PDF, PNG or a zip of PDFs."""
    from gradecore.reports.files import missing_fonts
    from gradecore.roster import Roster

    # All that can be refused is, before anything is trained.
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{out}: a report is written as .pdf, .png or .zip. Change the name given to --out.")
    if not out.parent.is_dir():
        raise InputError(f"{out}: there is no folder {out.parent}. Make it, or change the path given to --out.")
    given: dict[str, object] = {
        "--class": class_name,
        "--student": student,
        "--rank": rank,
        "--group": group,
        "--at": at,
    }
    given |= {"--meeting": meeting, "--plan": plan, "--declared": declared, "--pass-mark": pass_mark}
    given |= {"--family": family, "a .zip": suffix == ".zip"}
    kind = checked_kind(source.records.kind, kind, {name for name, value in given.items() if value})
    stationery = _stationery(source, paper, school, logo)
    request = Request(
        kind,
        Roster.of(source.records.students, hide_names),
        class_name,
        student,
        forecast=kind != Kind.family if forecast is None else forecast,
        in_one_file=suffix != ".zip",
        seed=seed,
        device=device.value,
    )
    if source.records.kind == "exams":
        from gradecore.cli.report_exams import exam_report

        made = exam_report(source, request, rank, group, at, meeting.date() if meeting else None)
    else:
        from gradecore.cli.report_courses import course_report

        made = course_report(source, request, pass_mark, plan, declared)
    if warning := missing_fonts(made, stationery):
        note(warning)
    _write(made, stationery, out)
    if made.handed_out and len(made.parts) > 1 and suffix == ".pdf":
        note(ALL_IN_ONE)


def _stationery(source: Source, paper: str | None, school: str | None, logo: Path | None) -> Stationery:
    """A saved data set has the dashboard's stationery, unless an option says otherwise."""
    from gradecore.reports.stationery import Stationery, checked_logo
    from gradecore.workspace.stationery import load_stationery

    usual = load_stationery(*source.saved) if source.saved else Stationery()
    return replace(
        usual,
        paper=paper or usual.paper,
        school=usual.school if school is None else school,
        logo=checked_logo(logo.name, logo.read_bytes()) if logo else usual.logo,
    )


def _write(made: Report, stationery: Stationery, out: Path) -> None:
    from gradecore.reports.files import pdf_file, png_pages, zip_file

    if out.suffix.lower() == ".pdf":
        out.write_bytes(pdf_file(made, stationery))
    elif out.suffix.lower() == ".png":
        for number, page in enumerate(png_pages(made, stationery), 1):
            (out if number == 1 else out.with_stem(f"{out.stem}-{number}")).write_bytes(page)
    else:
        with progress_bar() as progress:
            out.write_bytes(zip_file(made, stationery, progress))

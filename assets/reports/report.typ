// Every report. It reads what gradecore.reports.layout writes; strings from JSON are never markup.

#import "style.typ": accent, lettering, ruled, soft
#import "blocks.typ": show-blocks

#let data = json(bytes(sys.inputs.data))
#set document(title: data.file_title, author: if data.school == "" { () } else { data.school })
#show: lettering
#set text(size: 9pt)
#set par(leading: 0.6em, spacing: 9pt)
#set block(spacing: 11pt)
#show heading: it => if it.level == 3 {
  block(above: 15pt, below: 7pt, sticky: true, text(it.body, size: 10pt, fill: accent))
} else {
  block(above: 0pt, below: 12pt, sticky: true, it.body)
}

// Shrinks text that would not fit on one line.
#let fitted(body) = layout(room => {
  let needed = measure(body).width
  if needed <= room.width { body } else { text(body, size: 0.98em * (room.width / needed)) }
})

#let logo = if data.logo != () {
  let sized = image.with(bytes(data.logo), alt: "School logo")
  context if measure(sized(height: 28pt)).width > 110pt { sized(width: 110pt) } else { sized(height: 28pt) }
}

#let letterhead(part) = block(width: 100%, stroke: (bottom: 0.9pt + accent), inset: (bottom: 7pt), {
  let name = if data.school == "" { data.title } else { data.school }
  let lines = grid(
    columns: (1fr, auto),
    column-gutter: 14pt,
    row-gutter: 6pt,
    align: (left + bottom, right + bottom),
    text(fitted(name), size: 11pt, weight: "bold", fill: accent),
    if data.school != "" { text(data.title, weight: "bold") },
    text(fitted(part.covers), size: 8pt, fill: soft),
    text(data.date, size: 8pt, fill: soft),
  )
  if logo != none {
    grid(columns: (auto, 1fr), column-gutter: 9pt, align: bottom, logo, lines)
  } else { lines }
})

#let page-number = context {
  if data.numbering != "none" { "Page " + counter(page).display() }
  if data.numbering == "whole" { " of " + str(counter(page).final().first()) }
}

#let foot(part) = {
  set text(size: 7.5pt, fill: soft)
  set par(leading: 0.45em)
  if part.track_record != "" { block(below: 5pt, part.track_record) }
  block(above: 0pt, width: 100%, stroke: (top: 0.35pt + ruled), inset: (top: 5pt), grid(
    columns: (auto, 1fr, auto),
    column-gutter: 12pt,
    // The title is here too, so that a second page says whose it is.
    data.audience, align(right, fitted(part.title)), page-number,
  ))
}

#for (number, part) in data.parts.enumerate() {
  let (width, height) = part.size
  page(
    width: width * 1pt,
    height: height * 1pt,
    margin: data.margin.pairs().map(((side, size)) => (side, size * 1pt)).to-dict(),
    header: letterhead(part),
    header-ascent: 18pt,
    footer: foot(part),
    footer-descent: 8pt,
    {
      if data.numbering == "each" { counter(page).update(1) }
      if part.under != "" and (number == 0 or data.parts.at(number - 1).under != part.under) {
        show heading: none
        heading(part.under, level: 1)
      }
      show heading.where(level: 1).or(heading.where(level: 2)): set text(size: part.title_size * 1pt)
      heading(part.title, level: if part.under == "" { 1 } else { 2 })
      show-blocks(part.blocks)
    },
  )
}

// How each block of gradecore.reports.document looks.

#import "style.typ": accent, ruled, soft, wash
#import "drawing.typ": drawing

#let words(block) = if block.quiet { par(text(block.text, size: 7.5pt, fill: soft)) } else { par(block.text) }

#let tiles(block) = grid(
  columns: (1fr,) * block.pairs.len(),
  column-gutter: 7pt,
  inset: (x: 9pt, y: 9pt),
  fill: wash,
  ..block.pairs.map(((value, meaning)) => stack(
    spacing: 6pt,
    text(value, size: 16pt, weight: "bold", fill: accent),
    text(meaning, size: 8pt, fill: soft),
  )),
)

#let facts(block) = grid(
  columns: (auto, 1fr),
  column-gutter: 12pt,
  row-gutter: 6pt,
  ..block.pairs.map(((label, fact)) => (text(label, fill: soft), fact)).flatten(),
)

#let cell(given) = if type(given) == str { given } else {
  let body = text(given.text, weight: if given.flagged { "bold" } else { "regular" })
  if given.aside != "" { body += text(" " + given.aside, size: 0.85em, fill: soft) }
  if given.flagged { table.cell(body, fill: rgb("#F6DCC3")) } else { body }
}

#let rows(block) = {
  let (size, above, below) = (
    tight: (7.5pt, 2.6pt, 2.6pt),
    usual: (8.5pt, 4pt, 4pt),
    roomy: (8.5pt, 6pt, 26pt),
  ).at(block.spacing)
  set text(size: size)
  set table.cell(breakable: block.cells.any(given => type(given) == str and given.len() > 600))
  table(
    columns: block.columns.map(column => if column.share > 0 { column.share * 1fr } else { auto }),
    align: block.columns.map(column => (left: left, center: center, right: right).at(column.align)),
    inset: (x, y) => if y == 0 { (x: 4.5pt, y: 4.5pt) } else { (x: 4.5pt, top: above, bottom: below) },
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt + soft } else { 0.35pt + ruled }),
    table.header(..block.columns.map(column => table.cell(
      text(column.heading, size: 7.5pt, weight: "bold"),
      align: bottom,
      fill: wash,
    ))),
    ..block.cells.map(cell),
  )
}

// Takes whatever is left of the page, so it never starts another.
#let writing-lines(_) = block(height: 1fr, width: 100%, above: 0pt, layout(room => {
  for number in range(1, calc.floor(room.height / 20pt) + 1) {
    place(dy: number * 20pt, line(length: 100%, stroke: 0.35pt + ruled))
  }
}))

#let looks = (
  Heading: block => heading(block.text, level: 3, bookmarked: block.bookmarked),
  Text: words,
  Tiles: tiles,
  Facts: facts,
  Table: rows,
  Picture: drawing,
  WritingLines: writing-lines,
)

#let show-blocks(blocks) = for own in blocks {
  if own.kind == "Together" { block(breakable: false, above: 16pt, width: 100%, show-blocks(own.blocks)) } else {
    looks.at(own.kind)(own)
  }
}

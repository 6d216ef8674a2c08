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
  let body = text(given.text, weight: if given.bold { "bold" } else { "regular" })
  if given.aside != "" { body += h(1pt) + " " + text(given.aside, size: 0.85em, fill: soft) }
  if given.shaded { table.cell(body, fill: rgb("#F6DCC3")) } else { body }
}

#let rows(block) = {
  let (size, above, below) = (
    tight: (7.5pt, 2.6pt, 2.6pt),
    usual: (8.5pt, 4pt, 4pt),
    roomy: (8.5pt, 6pt, 6pt),
  ).at(block.spacing)
  let roomy = block.spacing == "roomy"
  set text(size: size)
  // Only a row with a very long note may run over the end of a page.
  set table.cell(breakable: block.cells.any(given => type(given) == str and given.len() > 600))
  table(
    columns: block.columns.map(column => if column.share > 0 { column.share * 1fr } else { auto }),
    align: block.columns.map(column => (left: left, center: center, right: right).at(column.align)),
    inset: (x, y) => (
      left: 4.5pt + if x > 0 and block.columns.at(x).align == "right" { block.padding * 1pt } else { 0pt },
      right: 4.5pt,
      top: if y == 0 { 4.5pt } else { above },
      bottom: if y == 0 { 4.5pt } else { below },
    ),
    stroke: (x, y) => (
      bottom: if y == 0 { 0.7pt + soft } else { 0.35pt + ruled },
      left: if roomy and x == block.columns.len() - 1 { 0.35pt + ruled },
    ),
    table.header(..block.columns.map(column => table.cell(
      text(column.heading, size: 7.5pt, weight: "bold"),
      align: bottom,
      fill: wash,
    ))),
    ..block.cells.map(given => if roomy and given == "" { box(height: 38pt) } else { cell(given) }),
  )
}

// Takes whatever is left of the page, so it never starts another.
#let writing-lines(own) = block(height: 1fr, width: 100%, spacing: 0pt, layout(room => {
  let start = if own.heading == "" { 4pt } else { 24pt }
  let count = calc.floor((room.height - start) / 20pt)
  if count > 0 {
    place(dy: 15pt, text(own.heading, size: 10pt, weight: "bold", fill: accent))
    for number in range(1, count + 1) { place(dy: start + number * 20pt, line(length: 100%, stroke: 0.35pt + ruled)) }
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
  if own.kind == "Together" {
    block(breakable: false, above: 16pt, width: 100%, show-blocks(own.blocks))
  } else if own.kind == "SideBySide" {
    grid(columns: (1fr, 1fr), column-gutter: 16pt, ..own.sides.map(show-blocks))
  } else {
    looks.at(own.kind)(own)
  }
}

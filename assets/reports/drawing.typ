// A chart, as gradecore.reports.drawing lays it out: one SVG of shapes, with text set over it.

#let wide = 2000pt // room for any label on one line

#let one-line(words, anchor, size, colour, bold) = block(width: wide, align(
  (left, center, right).at(int(2 * anchor)),
  text(words, size: size * 1pt, fill: rgb(colour), weight: if bold { "bold" } else { "regular" }),
))

#let drawing(chart) = block(width: chart.width * 1pt, height: chart.height * 1pt, breakable: false, {
  place(image(bytes(chart.svg), format: "svg", width: 100%, height: 100%))
  for (x, y, anchor, angle, words, size, colour, bold) in chart.labels {
    let line = one-line(words, anchor, size, colour, bold)
    let (across, down) = (-anchor * wide, -0.36pt * size)
    if angle == 0 {
      place(dx: x * 1pt + across, dy: y * 1pt + down, line)
    } else {
      // The inner place takes up no room, so the turn is about the anchor itself.
      place(dx: x * 1pt, dy: y * 1pt, rotate(-angle * 1deg, origin: top + left, place(dx: across, dy: down, line)))
    }
  }
})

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
    if angle != 0 {
      line = rotate(-angle * 1deg, origin: (left, center, right).at(int(2 * anchor)) + horizon, line)
    }
    place(dx: x * 1pt - anchor * wide, dy: (y - 0.36 * size) * 1pt, line)
  }
})

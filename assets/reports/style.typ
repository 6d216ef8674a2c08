// The look that reports and pictures share.

#let ink = rgb("#1B2430")
#let soft = rgb("#565E6A")
#let accent = rgb("#0B5C8C")
#let ruled = rgb("#C5CAD2")
#let wash = rgb("#F1F4F7")

// The usual sans-serif faces of Linux, Windows and macOS. For a letter that none has, Typst tries every other font.
#let fonts = (
  "Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans",
  "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB",
  "Noto Sans Arabic", "Geeza Pro",
  "Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari",
  "DejaVu Sans",
)

// Fixed edges keep every line the same height, whichever font its letters come from.
// Without ligatures, a search for a name with "fi" in it finds it in any reader.
#let lettering(body) = {
  set text(font: fonts, fill: ink, top-edge: 0.72em, bottom-edge: "baseline", ligatures: false, overhang: false)
  body
}

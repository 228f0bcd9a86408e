// The start of both templates: their input, their fonts, and how a tile looks.

#let data = json(bytes(sys.inputs.data))
#let mono = "DejaVu Sans Mono"
#let (pale, mid) = (luma(208), luma(120))
#let along = if data.right-to-left { rtl } else { ltr }
#let word-font = if data.serif { ("Libertinus Serif", mono) } else { mono }
#let word(letters, ..style) = box(text(font: word-font, ..style, letters))

#let colour-names = (B: "grey", Y: "yellow", G: "green")
#let fills = if data.colour {
  (B: luma(214), Y: rgb("#f3cf3a"), G: rgb("#3c8534"))
} else { (B: none, Y: pale, G: black) }

// Fill and sign each tell the colour, so a poor printer or a poor eye loses nothing.
#let tile(colour, width, height) = box(
  width: width,
  height: height,
  fill: fills.at(colour),
  stroke: 0.25pt + mid,
  align(center + horizon, text(
    font: mono,
    weight: "bold",
    fill: if colour == "G" { white } else { black },
    if colour == "B" { "·" } else { colour },
  )),
)

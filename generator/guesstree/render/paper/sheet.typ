// Draws what sheet.py has laid out. The input holds `page`, `type`, `key` and one of `letters`
// (to be measured), `table` (the card as a grid) and `pages` (lines in columns).

#let paper = data.page
#let key = data.key
#let full-width = (paper.width - 2 * paper.margin) * 1pt
#let (usual, small) = (data.type.key * 1pt, data.type.small * 1pt)
#let faint = luma(240)

#set document(title: key.opener + ": " + key.title, date: none)
#set text(font: ("Libertinus Serif", mono), size: usual, ligatures: false)
#set par(leading: 0.45em, spacing: 0.6em)
#set page(
  width: paper.width * 1pt,
  height: paper.height * 1pt,
  margin: (rest: paper.margin * 1pt, bottom: (paper.margin + paper.footer) * 1pt),
  footer-descent: 5pt,
)

// Words and tiles

#let tiles(code, width: 0.95em, height: 1.1em) = box(
  baseline: (height - 0.73em) / 2,
  stroke: 0.35pt,
  stack(dir: along, ..code.clusters().map(colour => tile(colour, width, height))),
)

#let guess(entry, bold) = {
  let letters = word(entry.word, weight: if bold { "bold" } else { "regular" })
  // Skewed, since the fonts of many scripts have no italics.
  if entry.candidates == 0 { box(skew(ax: -13deg, letters)) } else { letters }
  if entry.number > 0 and entry.code != none {
    box(inset: (left: 0.15em), text(font: mono, dir: ltr, "→" + str(entry.number)))
  }
  if entry.mark != "" { box(width: 0pt, inset: (left: 0.05em), word(entry.mark, weight: "bold")) }
}

// The key

#let example = {
  strong[Example#if key.example.len() > 1 [ (marked #word("◂") #key.marks)]: ]
  for (number, row) in key.example.enumerate() {
    if number > 0 [, so ]
    box[play #word(row.word, size: small, weight: "bold")]
    if row.code != none [ and #box[get #text(size: small, tiles(row.code))]]
  }
  [.]
}

#let head = block(width: full-width, inset: (bottom: 8pt), {
  word(key.opener, size: 18pt, weight: "bold")
  text(size: 15pt, h(0.5em) + key.title)
  h(1fr)
  for (colour, name) in colour-names {
    box[#h(1em)#tiles(colour, width: 1.1em) #name]
  }
  parbreak()
  key.promise
  line(length: 100%, stroke: 0.4pt)
  if key.steps.len() > 0 { enum(spacing: 0.5em, ..key.steps.map(strong)) }
  key.directions
  parbreak()
  if key.example.len() > 0 { example }
})

#let footer(range) = context {
  set text(size: small)
  [guesstree #h(1em) #word(key.opener, weight: "bold") #h(0.3em) #range]
  h(1fr)
  counter(page).display((page, pages) => [page #page of #pages], both: true)
}

// The card as a grid

#let card(heads: (), tails: (), cells: (:), counts: true, style: (:)) = {
  let letters = key.tiles
  let down = heads.first().len()
  let tile-width = style.tile * 1pt
  let big(code) = text(size: usual + 1pt, tiles(code, width: tile-width, height: tile-width))
  let spelled(part) = stack(dir: along, ..part.map(letter => box(
    width: tile-width,
    align(center, word(letter, weight: "bold")),
  )))
  let cell(entry) = if entry == (:) { emph[solved] } else if entry != none {
    text(size: style.size * 1pt, guess(entry, entry.candidates > 0))
    if counts and entry.candidates > 0 { h(1fr) + text(size: 7pt, str(entry.candidates)) }
  }
  // Rules grow heavier as the tile that changes across them comes earlier in the code.
  let rule(number) = if calc.rem(number, 9) == 0 { 1.2pt } else if calc.rem(number, 3) == 0 {
    0.6pt
  } else { 0.25pt + mid }
  grid(
    columns: (style.side * 1pt, ..tails.map(_ => style.width * 1pt)),
    rows: (style.top * 1pt, ..heads.map(_ => style.height * 1pt)),
    align: (x, y) => horizon + if x == 0 or y == 0 { center } else { left },
    inset: (x: 2.5pt),
    fill: (x, y) => if x > 0 and y > 0 and heads.at(y - 1) + tails.at(x - 1) not in cells { faint },
    stroke: (x, y) => (right: rule(x), bottom: rule(y)),
    grid.cell(align: center + bottom, inset: 4pt, spelled(letters.slice(0, down))),
    ..tails.map(tail => stack(spacing: 3pt, spelled(letters.slice(down)), big(tail))),
    ..heads
      .map(first => (big(first), ..tails.map(last => cell(cells.at(first + last, default: none)))))
      .flatten(),
  )
}

// The outline

#let draw-heading(entry, style, width) = {
  let em = style.size * 1pt
  place(dy: (entry.top + 0.16) * em, line(length: width, stroke: 0.09 * em))
  place(dy: (entry.top + 0.42) * em, {
    text(font: mono, weight: "bold", str(entry.number)) + h(0.6em) + guess(entry, true)
  })
}

#let draw-line(entry, style, width) = {
  let em = style.size * 1pt
  let (top, height) = (entry.top * em, entry.height * em)
  let indent = entry.indents.last() * em
  if entry.boxed {
    let look = if entry.repeated { (stroke: (thickness: 0.6pt, dash: "densely-dashed")) } else {
      (stroke: 1.1pt, fill: faint)
    }
    let frame = rect(width: width, height: height - 0.35 * em, ..look)
    place(dy: top + 0.22 * em, frame)
    top += 0.44 * em
    indent = 0.15 * em
  }
  for start in entry.indents.slice(1) {
    let bar = line(angle: 90deg, length: height, stroke: 0.8pt)
    place(dx: (start - 0.3) * em, dy: top - 0.08 * em, bar)
  }
  place(dx: indent, dy: top, tiles(entry.code, width: style.tile * em, height: 0.96 * em))
  let after = indent + (entry.code.len() * style.tile + style.gap) * em
  place(dx: after, dy: top + 0.11 * em, guess(entry, entry.bold))
}

#let contents(codes, numbers) = {
  codes.dedup().map(tiles).join([ to ])
  let numbers = numbers.dedup().map(str)
  if numbers.len() > 0 [#h(1em) list#if numbers.len() > 1 [s] *#numbers.join([ to ])*]
}

// typst hashes the arguments of every call, so no function here is given all the pages.
#let draw-page(it, style, is-first) = page(footer: footer(contents(it.codes, it.numbers)), {
  if is-first { place(head) }
  let em = style.size * 1pt
  set text(size: em)
  let left = 0pt
  for column in it.columns {
    let width = (column.width - style.gutter) * em
    place(
      dx: left,
      dy: if is-first { style.key-height * 1pt } else { 0pt },
      block(width: width, for entry in column.lines {
        (if entry.code == none { draw-heading } else { draw-line })(entry, style, width)
      }),
    )
    left += column.width * em
  }
})

#if "letters" in data {
  context {
    let widths = data.letters.map(it => measure(word(it, size: 1pt, weight: "bold")).width.pt())
    [#metadata((measure(head).height.pt(), calc.max(0.6, ..widths))) <sizes>]
  }
} else if "table" in data {
  page(footer: footer(none), stack(head, card(..data.table)))
} else {
  for (number, it) in data.pages.enumerate() { draw-page(it, data.style, number == 0) }
}

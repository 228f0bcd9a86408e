// Draws what pocket.py has laid out. The input holds one of `forms` (to be measured), `faces` (a
// card) and `styles` (full pages).

#let card = data.card
#let (width, height) = (card.width * 1pt, card.height * 1pt)
#let (margin, gutter) = (card.margin * 1pt, 5pt)
#let inner = width - 2 * margin
#let column-width = (inner - (data.across - 1) * gutter) / data.across

#set document(title: "Pocket card: " + data.opening.join(" "), date: none)
#set page(width: data.page.width * 1pt, height: data.page.height * 1pt, margin: 36pt)
#set text(font: ("Libertinus Serif", mono), size: data.type.key * 1pt, ligatures: false)
#set par(leading: 0.42em, spacing: 0.5em)
#set block(spacing: 0.5em)

// Words and tiles

#let square(colour) = tile(colour, 1.04em, 1.1em)

#let board(entry, most: none) = block(breakable: false, grid(
  columns: (auto, 1fr),
  column-gutter: 0.45em,
  box(stroke: 0.5pt, stack(..entry.codes.map(code => stack(dir: along, ..code.clusters().map(square))))),
  {
    set par(leading: 0.36em, spacing: 0.42em)
    for played in entry.after [after #word(played) ]
    box[play #word(entry.play + if entry.leads-on { "+" }, size: 1.25em, weight: "bold")]
    parbreak()
    set text(spacing: 0.37em)
    let named = if most != none and entry.count > most + 2 { entry.fitting.slice(0, most) } else {
      entry.fitting
    }
    named.map(it => box(scale(x: data.type.narrowed * 100%, reflow: true, word(it)))).join(" ")
    if entry.count > named.len() [ #box[and #(entry.count - named.len()) more]]
  },
))

// The directions

#let title(size, room) = context {
  let words = data.opening.map(it => word(it, weight: "bold"))
  let line = stack(dir: along, spacing: 0.7em, ..words)
  let fitting = text.size * (room / measure(line).width)
  let smallest = (data.type.small + 1) * 1pt
  // Long words go on several lines before they get small.
  if fitting >= smallest { align(center, text(size: calc.min(size, fitting), line)) } else {
    text(size: smallest, dir: along, words.join(" "))
  }
}

#let key(steps, title-size, room) = {
  title(title-size, room)
  align(center)[*#data.promise*, #data.average]
  line(length: 100%, stroke: 0.4pt)
  enum(indent: 0pt, body-indent: 0.4em, spacing: 0.5em, ..steps)
  if data.boards.len() > 0 {
    for (colour, name) in colour-names {
      box[#box(baseline: 0.22em, square(colour)) #name#h(0.7em)]
    }
    [Small words: the answers that fit.]
  } else { v(0.4em) }
  parbreak()
  data.small-print
}

// The card

#let front(form) = block(width: inner, {
  set text(size: form.key_size * 1pt)
  key(form.steps, form.key_size * 3pt - 8pt, inner)
})

#let cell(form, number) = block(width: column-width, {
  set text(size: form.board_size * 1pt)
  board(data.boards.at(number))
})

#let face(form, columns, is-front) = box(width: width, height: height, inset: margin, {
  let gap = form.gap * 1pt
  let boards = grid(
    columns: (column-width,) * data.across,
    column-gutter: gutter,
    ..columns.map(numbers => stack(spacing: gap, ..numbers.map(it => cell(form, it)))),
  )
  let parts = if not is-front { (boards,) } else if columns.flatten() == () { (front(form),) } else {
    (front(form), boards)
  }
  align(horizon, stack(spacing: gap, ..parts.map(it => block(align(top, it)))))
})

#let cut-out(form, faces) = {
  let full = width * faces.len()
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: 14pt, angle: angle, stroke: 0.5pt))
  v(30pt)
  align(center, block(width: full, height: height, stroke: 0.2pt + pale, {
    set align(left)
    for x in (0pt, full) { for y in (-18pt, height + 4pt) { mark(x, y, 90deg) } }
    for x in (-18pt, full + 4pt) { for y in (0pt, height) { mark(x, y, 0deg) } }
    if faces.len() > 1 {
      let dashed = (thickness: 0.4pt, paint: mid, dash: "dashed")
      place(dx: width, dy: -18pt, line(length: height + 36pt, angle: 90deg, stroke: dashed))
    }
    stack(dir: ltr, ..faces.enumerate().map(((number, it)) => face(form, it, number == 0)))
  }))
  v(30pt)
  align(center)[
    Print at actual size (100%), and cut along the marks.
    #if faces.len() > 1 [Fold on the dashed line, with the print outside.]

    The card is then 85.6 × 54 mm, like a bank card. Made by guesstree.
  ]
}

#if "forms" in data {
  context {
    let tall(it) = measure(it).height.pt()
    let heights = data.forms.map(form => (
      tall(front(form)),
      range(data.boards.len()).map(number => tall(cell(form, number))),
    ))
    [#metadata(heights) <heights>]
  }
} else if "faces" in data {
  cut-out(data.form, data.faces)
} else {
  set page(footer: context align(center, text(size: data.type.small * 1pt)[
    guesstree #h(1em) #counter(page).display((at, all) => [page #at of #all], both: true)
  ]))
  let room = (width: data.page.width * 1pt - 72pt, height: data.page.height * 1pt - 72pt)
  let whole(size, more-across, most) = block(width: room.width, {
    key(data.steps, 24pt, room.width)
    [ #data.remark]
    line(length: 100%, stroke: 0.4pt)
    v(4pt)
    set text(size: size * 1pt)
    grid(columns: (1fr,) * (data.across + more-across), gutter: 0.8em, ..data.boards.map(board.with(most: most)))
  })
  context {
    let fitting = data.styles.find(it => measure(whole(..it)).height <= room.height)
    whole(..if fitting == none { data.overflow } else { fitting })
  }
}

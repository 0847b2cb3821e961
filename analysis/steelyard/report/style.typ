// What the report and the handout share. Every string comes from data.json and is set as plain text.
#let data = json("data.json")
#let ink = rgb("#0b4f7a")
#let grey = luma(90)
#let sans = "DejaVu Sans"

#let styled(body) = {
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set par(leading: 0.6em)
  set table(stroke: none, inset: (x: 5pt, y: 3.2pt))
  show heading: set text(font: sans, size: 13pt, fill: ink)
  show heading.where(level: 2): set text(size: 10pt)
  show heading: set block(above: 1.6em, below: 0.8em, sticky: true)
  body
}

#let masthead(size) = block(below: 1.1em, text(font: sans, size: size, weight: "bold", fill: ink, data.title))

#let verdict(body) = block(width: 100%, breakable: false, fill: rgb("#eef4f8"), stroke: (left: 2pt + ink), inset: 9pt, body)

// The body at its own size, or as much smaller as it must be to fit a height.
#let within(height, body) = layout(room => {
  let whole = block(width: room.width, body)
  let share = calc.min(1, height / calc.max(1pt, measure(whole).height))
  align(center, scale(share * 100%, reflow: true, align(left, whole)))
})

#let ruled(columns, align, header, cells, size: 9.5pt) = {
  set text(size)
  table(
    columns: columns, align: align,
    fill: (_, row) => if row > 0 and calc.even(row) { luma(246) },
    table.hline(stroke: 0.7pt),
    table.header(..header.map(cell => table.cell(strong(cell)))),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
}

// One part of a table, as layout.py cut it. It is never broken.
#let figures(part, inset: 3.2pt) = layout(room => align(center, block(breakable: false, {
  set table(inset: (x: 5pt, y: inset))
  if part.title != "" { block(below: 5pt, text(9.5pt, style: "italic", part.title)) }
  let widths = part.widths.map(width => width * 4.6pt + 12pt)
  let share = calc.min(1, (room.width / part.blocks.len() - 4pt) / widths.sum())
  let side(column, row) = (if column < part.labels { left } else { right }) + (if row == 0 { bottom } else { top })
  let block-of(rows) = ruled(widths.map(width => width * share), side, part.header, rows.flatten().map(cell => cell.replace(" ± ", "\u{a0}±\u{a0}")))
  grid(columns: part.blocks.len(), column-gutter: 1em, ..part.blocks.map(block-of))
})))

#let unofficial = [Steelyard is unofficial, and is not endorsed by the authors or publishers of these rules.]

// What the report and the handout share. Every string comes from data.json and is set as plain text.
#let data = json("data.json")
#let ink = rgb("#0b4f7a")
#let grey = luma(90)
#let sans = "DejaVu Sans"

#let styled(body) = {
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set par(leading: 0.6em)
  set table(stroke: none, inset: (x: 6pt, y: 3.2pt))
  show heading: set text(font: sans, size: 12.5pt, fill: ink)
  show heading: set block(above: 1.8em, below: 0.9em, sticky: true)
  show figure.caption: it => align(left, text(9.5pt, fill: grey, it))
  body
}

#let masthead(size) = {
  block(below: 0.9em, text(font: sans, size: size, weight: "bold", fill: ink, data.title))
  text(9.5pt, fill: grey)[Steelyard #data.version #if data.trials != "0" [· #data.trials trials]]
}

#let verdict(body) = block(width: 100%, fill: rgb("#eef4f8"), stroke: (left: 2pt + ink), inset: 9pt, body)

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
    table.header(..header.map(strong)),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
}

// A long, narrow table is set in two or three columns.
#let figures(it, size: 9.5pt) = align(center, {
  let widths = range(it.header.len()).map(at => calc.max(..(it.header, ..it.rows).map(row => row.at(at).clusters().len())) + 3)
  let parts = calc.max(1, calc.min(3, calc.quo(it.rows.len(), 5), calc.quo(88, widths.sum())))
  block(breakable: it.rows.len() > 12 * parts, {
  if it.title != "" { block(below: 5pt, sticky: true, text(size, style: "italic", it.title)) }
  let cells = it.rows.map(row => row.enumerate().map(((at, cell)) => if at < it.labels { cell } else { cell.replace(" ± ", "\u{a0}±\u{a0}") }))
  let part(rows) = ruled(it.header.len(), (column, _) => if column < it.labels { left } else { right }, it.header, rows.flatten(), size: if it.header.len() > 6 { 0.88 * size } else { size })
  if parts == 1 { part(cells) } else { grid(columns: parts, column-gutter: 1em, ..cells.chunks(calc.ceil(cells.len() / parts)).map(part)) }
})})

#let unofficial = [Steelyard is unofficial, and is not endorsed by the authors or publishers of these rules.]

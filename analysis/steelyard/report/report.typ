// Every string comes from data.json and is set as plain text.
#let data = json("data.json")
#let ink = rgb("#0b4f7a")
#let grey = luma(90)
#let sans = "DejaVu Sans"

#set document(title: data.title, date: none)
#set page(paper: "a4", margin: (x: 21mm, top: 20mm, bottom: 22mm), footer: context {
  set text(8pt, fill: grey)
  grid(columns: (1fr, auto), column-gutter: 1em, data.title, counter(page).display("1 of 1", both: true))
})
#set text(font: "Libertinus Serif", size: 11pt, lang: "en")
#set par(leading: 0.6em)
#set heading(numbering: "1")
#show heading: set text(font: sans, size: 13pt, fill: ink)
#show heading: set block(above: 1.6em, below: 0.9em)
#show figure.caption: it => align(left, text(9.5pt, fill: grey, it))
#set table(stroke: none, inset: (x: 7pt, y: 3.2pt))

#let verdict(body) = block(width: 100%, fill: rgb("#eef4f8"), stroke: (left: 2pt + ink), inset: 9pt, body)

#let ruled(columns, align, header, cells) = {
  set text(9.5pt)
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

#let figures(it) = align(center, block(breakable: it.rows.len() > 20, {
  if it.title != "" { block(below: 5pt, text(9.5pt, style: "italic", it.title)) }
  ruled(it.header.len(), (column, _) => if column < it.labels { left } else { right }, it.header, it.rows.flatten())
}))

#block(below: 1em, text(font: sans, size: 21pt, weight: "bold", fill: ink, data.title))
#text(fill: grey)[Steelyard #data.version #if data.trials != "0" [· #data.trials trials]]

#data.says

#if data.sections.len() > 1 {
  heading(numbering: none, outlined: false)[Verdicts]
  for (index, section) in data.sections.enumerate() {
    let there = label("section-" + str(index))
    block(breakable: false, below: 1.1em)[
      #link(there, strong[#(index + 1). #section.title]) #h(1fr)
      #text(9pt, fill: grey)[page #context counter(page).at(there).first()] \
      #section.verdict
    ]
  }
}

#for (index, section) in data.sections.enumerate() {
  if data.sections.len() > 1 { pagebreak(weak: true) }
  [#heading(section.title) #label("section-" + str(index))]
  par(section.says)
  verdict(section.verdict)
  for warning in section.warnings { par[*Warning:* #warning] }
  if section.story.len() > 0 {
    set text(font: sans, size: 8pt)
    block(fill: luma(246), inset: 8pt, width: 100%, for line in section.story {
      block(spacing: 0.55em, inset: (left: (line.len() - line.trim(at: start).len()) * 0.5em), line.trim())
    })
  }
  figure(image(section.figure, width: 100%), caption: section.caption)
  for it in section.tables { figures(it) }
  block(above: 1.2em, text(9pt, fill: grey, section.small_print.join(" ")))
}

#if data.sections.len() > 1 { pagebreak(weak: true) }
= What was assumed

#if data.assumed.len() == 0 [These figures rest on no guess of Steelyard's.] else [
  The rules leave these points open. The choices are Steelyard's, and not the authors'. A key with a value is a setting,
  which can be changed.

  #ruled((auto, 1fr), left, ("Assumption", "Meaning"), data.assumed.map(it => (
    if it.value == "" { it.key } else if it.value.len() > 24 [#it.key] else [#it.key = #it.value],
    [#it.says #if it.value.len() > 24 [Taken as: #it.value.] #if it.others != "" { text(fill: grey)[Otherwise: #it.others.] }],
  )).flatten())
]

= Rules and credit

#for book in data.books [/ #book.name: #book.says #text(fill: grey, book.credit)
]

Steelyard is unofficial, and is not endorsed by the authors or publishers of these rules. The same version, study and
seed give the same figures on any machine.

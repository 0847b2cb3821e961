#import "style.typ": *
#show: styled
#set page(paper: data.paper, margin: (x: 21mm, top: 20mm, bottom: 22mm), footer: context {
  set text(8pt, fill: grey)
  grid(columns: (1fr, auto), column-gutter: 1em, data.title, counter(page).display("1 of 1", both: true))
})
#set heading(numbering: "1")
#let several = data.sections.len() > 1
#let picture(section, height) = figure(within(height, image(section.figure, width: 100%)), caption: section.caption)

// Page one is the first question's verdict and its figure.
#masthead(21pt)

#data.says

#let lead = data.sections.first()
#if several { block(above: 1.5em, text(font: sans, size: 12.5pt, weight: "bold", fill: ink, lead.title)) }
#if lead.says != "" { par(lead.says) }
#verdict(text(12pt, lead.verdict))
#picture(lead, 105mm)

#if several {
  heading(numbering: none, outlined: false)[Contents and verdicts]
  show outline.entry: it => {
    let number = counter(heading).at(it.element.location()).first()
    block(breakable: false, below: 0.95em, {
      link(it.element.location())[*#number #h(0.4em) #it.element.body* #box(width: 1fr, it.fill) #it.page()]
      if 1 < number and number <= data.sections.len() { linebreak(); text(10pt, data.sections.at(number - 1).verdict) }
    })
  }
  outline(title: none)
}

#for (index, section) in data.sections.enumerate() {
  block(breakable: false, width: 100%, above: 2em, {
    heading(if several { section.title } else [Findings])
    if index > 0 {
      if section.says != "" { par(section.says) }
      verdict(section.verdict)
      picture(section, 150mm)
    } else if several { text(10pt, fill: grey)[The verdict and its figure are on page 1.] }
    if index == 0 and section.tables.len() > 0 and section.story.len() == 0 { figures(section.tables.first()) }
  })
  if section.left_out != "" { par(section.left_out) }
  for warning in section.warnings { par[*Warning:* #warning] }
  if section.story.len() > 0 {
    set text(font: sans, size: 8pt)
    block(fill: luma(246), inset: 8pt, width: 100%, for line in section.story {
      block(spacing: 0.55em, inset: (left: (line.len() - line.trim(at: start).len()) * 0.5em), line.trim())
    })
  }
  for it in section.tables.slice(if index == 0 and section.story.len() == 0 { calc.min(1, section.tables.len()) } else { 0 }) { figures(it) }
  for it in section.card {
    align(center, block(breakable: it.rows.len() > 40, stroke: (paint: grey, thickness: 0.6pt, dash: "dashed"), radius: 4pt, inset: 10pt, {
      text(font: sans, size: 9pt, weight: "bold", fill: ink)[Reference card: #section.title]
      figures(it)
    }))
  }
  if section.notes != "" { block(above: 1em, text(9pt, fill: grey, section.notes)) }
}

= What was assumed

#if data.assumed.len() == 0 [These figures rest on no guess of Steelyard's.] else {
  let tested = data.assumed.any(it => it.matters != "")
  [The rules leave these points open. The choices are Steelyard's, and not the authors'. A key with a value is a setting,
  which can be changed. ]
  if tested [The last column says whether another value overturns a verdict that was put to that test; a dash is untested.
  ] else [Whether they matter was not tested here: a `robustness` question does that.]
  let columns = if tested { 3 } else { 2 }
  ruled((30%, 1fr, 15%).slice(0, columns), left, ("Assumption", "Meaning", "Matters?").slice(0, columns), size: 9pt, data.assumed.map(it => (
    (if it.value == "" or it.value.len() > 24 { it.key } else { it.key + " = " + it.value }).replace(".", ".\u{200b}"),
    [#it.says #if it.value.len() > 24 [Taken as: #it.value.] #if it.others != "" { text(fill: grey)[Otherwise: #it.others.] }],
    if it.matters == "" [–] else { it.matters },
  ).slice(0, columns)).flatten())
}

= To reproduce this

Steelyard #data.version gives the same figures on any machine, from these scenarios, books and seeds.

#for (index, section) in data.sections.enumerate() {
  block(spacing: 0.8em, text(9pt)[#if several [*#(index + 1).*] #section.recipe])
}

#block(breakable: false, above: 2em)[
= Rules and credit

#for book in data.books [/ #book.name: #book.says #text(fill: grey, book.credit)
]

#unofficial
]

#import "style.typ": *
#show: styled
#set page(paper: data.paper, margin: (x: 21mm, top: 18mm, bottom: 20mm), footer: context {
  set text(8pt, fill: grey)
  grid(columns: (1fr, auto), column-gutter: 1em, [#data.title · Steelyard #data.version], counter(page).display("1 of 1", both: true))
})
#let several = data.sections.len() > 1
#let place-of(index) = label("question-" + str(index))
#let see(index) = if index != none { context text(9pt, fill: grey, link(place-of(index))[ (page~#locate(place-of(index)).page())]) }
#let numbered(index) = if several [#(index + 1). #data.sections.at(index).title] else { data.sections.at(index).title }

#let picture(section, height) = block(width: 100%, breakable: false, above: 1.3em, below: 1.3em, {
  within(height, image(section.figure, width: 100%, alt: section.lead))
  if section.caption != "" { block(above: 0.5em, text(9pt, fill: grey, section.caption)) }
})

#let typed(code) = block(fill: luma(246), inset: 6pt, width: 100%, text(8.8pt, raw(code, block: true)))

#let trust = {
  heading(level: 2)[How far to trust it]
  set text(9.5pt)
  for doubt in data.trust { block(spacing: 0.75em)[#strong(doubt.topic + if not doubt.topic.ends-with("?") { "." }) #doubt.text#if several { see(doubt.section) }] }
}

// The figure takes what room the words and the table leave, so that a question keeps to its page.
#let around-picture(section, before, after) = layout(room => {
  let used = measure(block(width: room.width, { before; after })).height
  before
  picture(section, calc.max(60mm, calc.min(130mm, room.height - used - 24mm)))
  after
})

// A weighing answers everything on one page, so its type is smaller. Its findings say how far to trust it.
#let weighing(section, opening) = layout(room => {
  set text(10pt)
  let before = {
    opening
    if section.says != "" { par(section.says) }
    verdict[#text(11.5pt, strong(section.lead)) #section.after_lead #section.hints]
  }
  let after = {
    if section.findings.len() > 0 { for part in section.table { figures(part, inset: 2.3pt) } }
    for topic in section.findings { block(spacing: 0.85em)[#text(font: sans, size: 8.5pt, fill: ink, strong(topic.title + ".")) #topic.text] }
    for caution in section.cautions { block(spacing: 0.85em)[*Beware:* #caution] }
    if section.findings.len() > 0 {
      block(above: 1em, text(8.5pt, fill: grey)[#section.played.join(" ") The players are simulated, and people play differently. A “give or take” or ± covers the luck of the dice and of choosing styles, 19 times in 20.])
    }
  }
  let used = measure(block(width: room.width, { before; after })).height
  before
  if section.findings.len() > 0 { picture(section + (figure: section.bare_figure), calc.max(50mm, room.height - used - 17mm)) }
  after
})

#let question(section, opening, closing) = if section.is_weighing { weighing(section, opening) } else { around-picture(section, {
  opening
  if section.says != "" { par(section.says) }
  verdict[#text(12pt, strong(section.lead)) #section.after_lead]
}, {
  for part in section.table {
    if section.is_card { block(width: 100%, breakable: false, stroke: (paint: grey, thickness: 0.6pt, dash: "dashed"), radius: 4pt, inset: 8pt, figures(part)) } else { figures(part) }
  }
  for caution in section.cautions { block(spacing: 0.9em, text(10pt)[*Beware:* #caution]) }
  if section.story.len() > 0 {
    set text(font: sans, size: 7.5pt)
    block(fill: luma(246), inset: 8pt, width: 100%, for line in section.story {
      block(spacing: 0.55em, inset: (left: (line.len() - line.trim(at: start).len()) * 0.5em), line.trim())
    })
  }
  block(above: 1.2em, text(9pt, fill: grey, section.played.join(linebreak())))
  closing
}) }

#if several {
  around-picture(data.sections.at(data.findings.first().section), {
    masthead(21pt)
    par(data.says)
    verdict(for finding in data.findings {
      set text(10pt)
      let section = data.sections.at(finding.section)
      block(spacing: 1.3em)[
        #text(9pt, fill: grey)[#strong(numbered(finding.section)) #finding.game] \
        #strong(section.lead) #finding.size#see(finding.section)
      ]
    })
  }, trust)
  for (index, section) in data.sections.enumerate() {
    pagebreak(weak: true)
    question(section, [#heading(numbered(index)) #metadata(none) #place-of(index)], none)
  }
} else {
  let section = data.sections.first()
  question(section, {
    masthead(if section.is_weighing { 17pt } else { 21pt })
    if data.says != "" { par(data.says) }
    if section.title not in (data.title, "The answer") { heading(section.title) }
  }, trust)
}

#pagebreak(weak: true)
= The figures in full

#for (index, section) in data.sections.enumerate() {
  block(breakable: false, width: 100%, above: 1.6em, {
    if several { heading(level: 2, outlined: false, numbered(index)) }
    par(text(9pt, fill: grey, section.notes))
    for part in section.raw.slice(0, calc.min(1, section.raw.len())) { figures(part) }
  })
  for part in section.raw.slice(calc.min(1, section.raw.len())) { figures(part) }
  if section.armies.len() > 0 {
    heading(level: 2, outlined: false)[The armies]
    for army in section.armies { block(spacing: 0.7em, par(hanging-indent: 1em, text(9.5pt, army + "."))) }
  }
  for (title, code) in (("The rule", section.rule_text), ("The game to replay", section.replay)) {
    if code != "" { heading(level: 2, outlined: false, title); typed(code.trim()) }
  }
}

= What was assumed

#block(sticky: true, if data.assumed.len() == 0 [These figures rest on no guess of Steelyard's.] else [
  The rules leave these points open. The choices are Steelyard's, and not the authors'. The small name after one is the setting that changes it.
])
#for group in data.assumed {
  heading(level: 2, group.heading)
  set text(9.5pt)
  for (at, it) in group.items.enumerate() {
    block(breakable: false, spacing: 0.7em, sticky: at == 0 and group.items.len() > 1 or at == group.items.len() - 2, par(hanging-indent: 1em)[
      #it.said. #it.where #text(fill: grey, it.why) #if it.key != "" { text(7pt, font: "DejaVu Sans Mono", fill: grey, it.key) }
    ])
  }
}

#for (index, section) in data.sections.enumerate() {
  block(breakable: section.command.len() > 3000, width: 100%, above: if index == 0 { 2em } else { 1em }, {
    if index == 0 {
      heading[To reproduce this]
      par[Steelyard #data.version gives the same figures on any machine. In Python, after `import steelyard as sy`:]
    }
    if several { block(below: 0.6em, text(9pt, strong(numbered(index)))) }
    typed(section.command)
  })
}

#block(breakable: false, above: 2em, text(10pt)[
= Rules and credit

#for book in data.books [/ #book.name.replace("-", " "): #book.says #text(fill: grey, book.credit)
]

#unofficial
])

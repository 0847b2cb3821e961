#import "style.typ": *
#show: styled
#set page(paper: data.paper, margin: 14mm)
#set text(10pt)
#show heading: set text(size: 10.5pt)
#show heading: set block(above: 1.2em, below: 0.6em)

#let setting-up = {
  if data.forces.len() > 0 { heading[Forces] }
  for force in data.forces {
    block(spacing: 0.9em, {
      [*#force.name* #text(fill: grey, force.cost)]
      block(above: 0.6em, list(..force.troops))
    })
  }
  if data.conditions.len() > 0 { block(spacing: 0.9em, data.conditions.join(linebreak())) }
  if data.sheet.victory.len() > 0 { heading[Victory]; list(..data.sheet.victory) }
}

#let weather = if data.sheet.weather.len() > 0 {
  heading[Weather]
  ruled((auto, 1fr), left, data.sheet.weather.first(), data.sheet.weather.slice(1).flatten(), size: 9pt)
}

// The rules run down one column and then the other. They are never cut, so a long book goes on overleaf.
#let rules(size) = if data.sheet.rules.len() > 0 {
  heading[The rules]
  set text(size)
  let one(rule) = block(spacing: 0.8em, breakable: rule.text.len() > 600)[*#rule.name#if rule.is_assumed [†].* #rule.text]
  let lengths = data.sheet.rules.map(rule => rule.text.len() + rule.name.len() + 50)
  let half = range(1, lengths.len() + 1).find(count => lengths.slice(0, count).sum() >= lengths.sum() * 0.48)
  grid(columns: (1fr, 1fr), column-gutter: 1.6em, data.sheet.rules.slice(0, half).map(one).join(), data.sheet.rules.slice(half).map(one).join())
}

#let sheet(size) = {
  masthead(18pt)
  verdict[*#data.lead* #data.size]
  if data.map == "" { grid(columns: (1fr, 1fr), column-gutter: 1.6em, setting-up, weather) } else {
    grid(columns: (1fr, 1fr), column-gutter: 1.6em, { setting-up; weather }, { heading[The table]; within(85mm, image(data.map, width: 100%, alt: "Map of the table")) })
  }
  rules(size)
  block(above: 1.2em, text(7.5pt, fill: grey)[
    #if data.sheet.rules.any(rule => rule.is_assumed) [† is Steelyard's guess, where the rules are silent.]
    #data.left_out #data.books.map(book => book.credit).filter(credit => credit != "").dedup().join(" ") #unofficial
  ])
}

#layout(room => {
  let fits(size) = measure(block(width: room.width, sheet(size))).height <= room.height
  sheet(if fits(8pt) { (10pt, 9pt, 8pt).find(fits) } else { 9.5pt })
})

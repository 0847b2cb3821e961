#import "style.typ": *
#show: styled
#set page(paper: data.paper, margin: 15mm)
#set text(10pt)
#show heading: set text(size: 10.5pt)
#show heading: set block(above: 1.1em, below: 0.6em)
#let (lead, sheet) = (data.sections.first(), data.handout)

// However much there is to say, it is shrunk until it fits the one page.
#layout(room => within(room.height - 2pt, {
  masthead(18pt)
  verdict(text(11.5pt, lead.verdict))
  if sheet.left_out.len() > 0 { text(9pt)[Not simulated: #sheet.left_out.join("; ").] }
  grid(columns: (1fr, 1fr), column-gutter: 1.5em,
    {
      heading[Forces]
      for (key, value) in sheet.forces { block(spacing: 0.65em)[*#key:* #value] }
    },
    {
      heading[Odds]
      figures(sheet.odds, size: 8.5pt)
    },
  )
  within(70mm, image(lead.figure, width: 100%))
  text(8.5pt, fill: grey, lead.caption)
  if sheet.verdicts.len() > 0 {
    heading[Other verdicts]
    for (title, said) in sheet.verdicts { block(spacing: 0.65em, text(9pt)[*#title* #said]) }
  }
  if sheet.rules.len() > 0 {
    heading[The rules in play]
    set text(9pt)
    grid(columns: (1fr, 1fr), gutter: 0.7em, column-gutter: 1.5em, ..sheet.rules.map(((name, says)) => [*#name.* #says]))
    if sheet.more_rules > 0 { text(fill: grey)[And #sheet.more_rules more.] }
  }
  block(above: 1.2em, text(7.5pt, fill: grey)[
    #lead.recipe #data.assumed.len() points are assumed, which the full report lists.
    #data.books.map(book => book.credit).filter(credit => credit != "").dedup().join(" ") #unofficial
  ])
}))

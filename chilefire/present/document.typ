// Sets the blocks that pdf.py passes as JSON. Strings are placed as they are, never evaluated.
#let content = json(bytes(sys.inputs.content))
#let (ink, muted, rule, accent) = (rgb("#222222"), rgb("#666666"), rgb("#d9d9d9"), rgb("#B84F00"))

#set document(title: content.title, date: none)
#set text(font: "DejaVu Sans", size: 8.8pt, fill: ink, lang: content.language, hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 0.9em)
#set page(
  paper: "a4",
  margin: (x: 1.6cm, top: 1.6cm, bottom: 1.9cm),
  footer: context text(7pt, muted)[#content.footer #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#show heading: it => block(above: 1.5em, below: 0.9em, sticky: true, text(11.5pt, accent, it.body))

#let cards(entries) = grid(
  columns: (1fr,) * entries.len(),
  column-gutter: 10pt,
  fill: rgb("#f7f3ef"),
  inset: 9pt,
  ..entries.map(card => {
    set par(spacing: 0.65em)
    par(strong(card.at(0)))
    block(above: 9pt, below: 9pt, text(21pt, accent, weight: "bold", card.at(1)))
    for line in card.slice(2) { par(line) }
  })
)

#let data-table(it, sticky) = block(above: 1.2em, below: 1.2em, breakable: it.rows.len() > 22, sticky: sticky, {
  // A table that runs over pages carries its title in its header, which each page repeats.
  let running = if it.rows.len() > 22 and it.title != "" {
    (table.cell(colspan: it.headers.len(), inset: (x: 0pt), text(8.8pt, strong(it.title))),)
  } else { () }
  if it.title != "" and running == () { block(sticky: true, below: 0.5em, strong(it.title)) }
  set text(7.8pt * it.scale)
  let head-rows = running.len() + if it.groups.len() > 0 { 2 } else { 1 }
  table(
    columns: it.headers.len(),
    align: (x, y) => (if it.numeric.at(x) { right } else { left }) + (if y < head-rows { bottom } else { top }),
    inset: (x: it.padding * 1em, y: 0.42em),
    stroke: none,
    fill: (_, y) => if y >= head-rows and calc.odd(y - head-rows) { rgb("#f5f5f5") },
    table.header(
      ..running,
      ..it.groups.map(((name, span)) => table.cell(
        colspan: span,
        align: center + bottom,
        if name != "" { block(width: auto, text(muted, weight: "bold", name)) },
        stroke: if name != "" { (bottom: 0.5pt + rule, left: 4pt + white, right: 4pt + white) },
      )),
      ..it.headers.map(strong),
      table.hline(stroke: 0.6pt + muted),
    ),
    ..it.rows.flatten(),
    table.hline(stroke: 0.4pt + rule),
  )
})

// A plot fills the width, unless it would then be taller than a page.
#let chart(svg) = layout(room => {
  let full = image(bytes(svg), format: "svg", width: room.width)
  let tallest = 25.5cm
  align(center, if measure(full).height > tallest { image(bytes(svg), format: "svg", height: tallest) } else { full })
})

#for (at, it) in content.blocks.enumerate() {
  let next = content.blocks.at(at + 1, default: (kind: "")).kind
  if it.kind == "title" {
    block(below: 0.9em, text(19pt, weight: "bold", it.text))
    block(below: 1.4em, text(muted, it.subtitle))
  } else if it.kind == "heading" {
    heading(it.text)
  } else if it.kind == "paragraph" {
    let opens-section = at > 0 and content.blocks.at(at - 1).kind == "heading"
    block(sticky: opens-section or (it.strong and next == "table"), spacing: 0.9em, par(if it.strong { strong(it.text) } else { it.text }))
  } else if it.kind == "cards" {
    cards(it.cards)
  } else if it.kind == "table" {
    data-table(it, next == "chart" and it.rows.len() < 6)
  } else if it.kind == "chart" and it.elastic {
    block(width: 100%, height: 1fr, image(bytes(it.svg), format: "svg", width: 100%, height: 100%, fit: "contain"))
  } else if it.kind == "chart" {
    chart(it.svg)
  } else {
    pagebreak(weak: true)
  }
}

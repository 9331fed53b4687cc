// The pages of a book, in order. The page is a phone's shape, so that it is read without zooming.

#import "look.typ": *
#import "covers.typ": cover
#import "ornaments.typ": clock, die, ornament, three
#import "prose.typ": fitted, prose, quoted

#set document(title: book.metadata.title, author: book.metadata.authors, description: book.game)
#set text(
  font: serif, size: 11.5pt, fill: ink, lang: book.language, region: book.region,
  number-type: "old-style", costs: (hyphenation: 150%),
)
#set par(
  justify: true, leading: 0.62em, spacing: 1.1em,
  justification-limits: (tracking: (min: -0.01em, max: 0.015em)),
)
#set list(marker: text(fill: accent, "•"))

#let small(body) = text(font: sans, size: 8.5pt, fill: quiet, number-type: "lining", body)
#let mark(size) = pdf.artifact(ornament(size, accent, look.paper))

#let running-head = context {
  let chapters = heading.where(level: 1)
  let next = query(chapters.after(here())).at(0, default: none)
  if next == none or next.location().page() != here().page() {
    let last = query(chapters.before(here())).at(-1, default: none)
    let words = if last == none { book.title } else { last.body }
    set par(justify: false, leading: 2em)
    block(width: 100%, height: 9pt, inset: (top: 2pt), clip: true, align(look.side + top, {
      spaced(font: sans, size: 6.5pt, fill: quiet, words)
    }))
  }
}

#set page(
  width: 100mm, height: 178mm, margin: (x: 9mm, top: 15mm, bottom: 15mm), fill: look.paper,
  header: running-head,
  footer: context align(center, small(counter(page).display())),
)

#show heading: set par(justify: false, leading: 0.4em)
#show heading: set align(look.side)
#show heading.where(level: 1): it => block(width: 100%, above: 4mm, below: 0pt, it.body)
#show heading.where(level: 2): it => block(width: 100%, above: 8mm, below: 4mm, sticky: true, {
  text(size: 11.5pt, hyphenate: true, (look.scene)(it.body))
})

// A chapter turns the page, unless that would leave most of this one blank.
#let opener(title, subtitle: "", outlined: true, new-page: true) = {
  if new-page { pagebreak(weak: true) } else {
    block(above: 12mm, below: 0pt, breakable: false, height: 92mm)
    v(-92mm)
  }
  if title == "" { return }
  show heading: it => block(width: 100%, fitted(title, look.chapter, 22pt, 40mm))
  block(width: 100%, above: 0pt, below: 7mm, sticky: true, breakable: false, align(look.side, {
    block(below: 4mm, mark(9mm))
    heading(outlined: outlined, bookmarked: true, quoted(title))
    if subtitle != "" { block(above: 3.5mm, text(style: "italic", fill: quiet, size: 10.5pt, subtitle)) }
    let rule = if book.treatment == "pulp" { (100%, accent + 3pt) } else { (14mm, hairline + 0.8pt) }
    block(above: 4mm, line(length: rule.first(), stroke: rule.last()))
  }))
}

#let pip = pdf.artifact(die(7pt, three, accent, look.paper))

#let blocks = (
  passage: it => prose(it.text, lead: if it.speaker != "" { (look.speaker)(quoted(it.speaker)) }),
  narration: it => {
    set par(justify: false)
    set text(fill: shade(38%, strength: 0.3))
    emph(prose(it.text))
  },
  caption: it => block(above: 1.7em, below: 0.8em, sticky: true, {
    set par(justify: false, leading: 0.5em)
    text(font: sans, size: 10.5pt, fill: accent, number-type: "lining", prose(it.text))
  }),
  dice: it => block(above: 0.7em, below: 1.1em, inset: (left: 11pt), {
    set par(justify: false, leading: 0.45em, spacing: 0.75em)
    place(dx: -11pt, dy: -0.7pt, pip)
    small(prose(it.text))
  }),
  last: it => block(width: 100%, above: 7mm, breakable: false, align(center, {
    block(below: 3mm, mark(6mm))
    text(size: 14pt, (look.chapter)(it.text.first().spans.map(span => span.first()).join()))
  })),
)

#let listing(name, aside, short, body) = block(width: 100%, above: 6mm, breakable: not short, {
  set par(justify: false)
  block(below: 2.6mm, sticky: true, grid(
    columns: (1fr, auto), column-gutter: 2mm, align: horizon,
    text(hyphenate: true, (look.scene)(quoted(name))), aside,
  ))
  body
})

#cover()

#if book.opening != () {
  page(header: none, footer: none, align(center + horizon, {
    set par(justify: false, leading: 0.7em, spacing: 1.2em)
    mark(9mm)
    pad(x: 3mm, y: 4mm, text(size: 13pt, emph(prose(book.opening))))
  }))
}

#if book.chapters.len() + book.closing.len() > 0 {
  opener(book.headings.contents, outlined: false)
  set par(justify: false)
  set outline.entry(fill: text(fill: hairline, repeat(gap: 0.3em, ".")))
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set text(weight: "semibold", fill: accent)
  show outline.entry.where(level: 2): set text(size: 10.5pt)
  outline(title: none, indent: 1em)
}

#if book.cast != () {
  opener(book.headings.cast)
  for character in book.cast {
    listing(character.name, none, character.short, {
      if character.player != "" { block(above: 0pt, below: 3mm, sticky: true, small(character.player)) }
      set text(size: 10.5pt)
      set par(spacing: 0.8em, leading: 0.55em)
      prose(character.sheet)
    })
  }
}

#if book.picture != none {
  page(margin: 0pt, header: none, footer: none, fill: ink, {
    image(bytes(book.picture.png), alt: book.picture.alt, width: 100%, height: 100%, fit: "contain")
  })
}

#let letters(paragraphs) = paragraphs.map(it => it.spans.map(span => span.first().len())).flatten().sum(default: 0)

#for (number, chapter) in book.chapters.enumerate() {
  opener(chapter.title, subtitle: chapter.subtitle, new-page: number == 0)
  for (n, scene) in chapter.scenes.enumerate() {
    if scene.title != "" {
      heading(level: 2, quoted(scene.title))
    } else if n > 0 {
      block(width: 100%, spacing: 5mm, sticky: true, align(center, mark(4mm)))
    }
    for (after, it) in scene.blocks.enumerate(start: 1) {
      let (body, next) = (blocks.at(it.kind)(it), scene.blocks.at(after, default: (kind: none)).kind)
      // A short block turns the page with its dice, or with the last words. A long one leaves no hole.
      let holds = it.kind in ("narration", "passage", "dice") and next in ("dice", "last")
      if holds and letters(it.text) < 250 { block(sticky: true, body) } else { body }
    }
  }
}

#if book.invitation != () {
  set par(justify: false)
  set text(font: sans, size: 9.5pt, number-type: "lining")
  block(width: 100%, above: 9mm, inset: 4mm, radius: 1.5mm, stroke: hairline, breakable: false, {
    prose(book.invitation)
  })
}

#for (n, section) in book.closing.enumerate() {
  opener(section.title, new-page: n == 0)
  for entry in section.entries {
    let dial = if entry.clock != none {
      let (filled, segments) = entry.clock
      grid(columns: 2, column-gutter: 2mm, small[#filled/#segments], clock(7mm, filled, segments))
    }
    listing(entry.name, dial, entry.short, text(size: 10.5pt, prose(entry.text)))
  }
}

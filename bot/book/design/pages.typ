// The pages of a PDF, in order. A format sets the page, and says how a chapter begins.

#import "look.typ": *
#import "blocks.typ": character, subject, scene-text, small
#import "covers.typ": cover
#import "ornaments.typ": mark
#import "prose.typ": fitted, prose, quoted

#let unmarked = (header: none, footer: none)

// The chapter that this page is in, or none if one opens on it.
#let current-chapter() = {
  let chapters = heading.where(level: 1)
  let next = query(chapters.after(here())).at(0, default: none)
  if next == none or next.location().page() != here().page() {
    let last = query(chapters.before(here())).at(-1, default: none)
    if last == none { book.title } else { last.body }
  }
}

#let running-head(words, side) = block(width: 100%, height: 9pt, inset: (top: 2pt), clip: true, {
  set par(justify: false, leading: 2em)
  align(side + top, spaced(font: sans, size: 6.5pt, fill: quiet, words))
})

// Turn the page, unless that would leave most of this one blank.
#let turn-if-short-of(height) = {
  block(above: 12mm, below: 0pt, breakable: false, height: height)
  v(-height)
}

#let opener(title, subtitle: "", listed: true) = if title != "" {
  show heading: it => block(width: 100%, fitted(title, look.chapter, 22pt, 40mm))
  block(width: 100%, above: 0pt, below: 7mm, sticky: true, breakable: false, align(look.side, {
    block(below: 4mm, mark(9mm))
    heading(outlined: listed, bookmarked: true, quoted(title))
    if subtitle != "" { block(above: 3.5mm, text(style: "italic", fill: quiet, size: 10.5pt, subtitle)) }
    let rule = if book.treatment == "pulp" { (100%, accent + 3pt) } else { (14mm, hairline + 0.8pt) }
    block(above: 4mm, line(length: rule.first(), stroke: rule.last()))
  }))
}

#let contents-line(title, level, page, target) = {
  set par(justify: false, leading: 0.45em)
  set text(weight: "semibold", fill: accent) if level == 1
  set text(size: 10.5pt) if level > 1
  let dots = box(width: 1fr, inset: (x: 0.3em), text(fill: hairline, repeat(gap: 0.3em, ".")))
  block(above: if level == 1 { 1.2em } else { 0.7em }, inset: (left: (level - 1) * 1em), {
    link(target, [#title#dots#page])
  })
}

// A long book's headings are in its other parts, and so are given.
#let contents() = if book.contents != none {
  for (title, level, page) in book.contents { contents-line(title, level, page, "page:" + str(page)) }
} else {
  context for it in query(heading.where(outlined: true)) {
    contents-line(it.body, it.level, counter(page).at(it.location()).first(), it.location())
  }
}

#let front(format) = {
  set page(..unmarked, numbering: none)
  cover()
  (format.title-page)()
  if book.opening != () {
    page(align(center + horizon, {
      set par(justify: false, leading: 0.7em, spacing: 1.2em)
      mark(9mm)
      pad(x: 3mm, y: 4mm, text(size: 13pt, emph(prose(book.opening))))
    }))
  }
  if book.contents != none or book.chapters.len() + book.closing.len() > 0 {
    (format.turn)()
    (format.sink)()
    opener(book.headings.contents, listed: false)
    contents()
  }
}

#let story(format) = {
  let (turn, sink, room) = format
  let begin(first) = if first { sink() } else { turn() + sink() }
  if book.cast != () {
    sink()
    opener(book.headings.cast)
    for it in book.cast { character(it, room) }
  }
  if book.plate != none { (format.plate)(image.with(bytes(book.plate.png), alt: book.plate.alt, fit: "contain")) }
  for (number, chapter) in book.chapters.enumerate() {
    if number == 0 { begin(book.cast == () and book.plate == none) } else { (format.next-chapter)() }
    opener(chapter.title, subtitle: chapter.subtitle)
    for (n, scene) in chapter.scenes.enumerate() {
      if scene.title != "" {
        heading(level: 2, quoted(scene.title))
      } else if n > 0 {
        block(width: 100%, spacing: 5mm, sticky: true, align(center, mark(4mm)))
      }
      scene-text(scene.blocks, room)
    }
  }
  if book.invitation != () {
    set par(justify: false)
    set text(font: sans, size: 9.5pt, number-type: "lining")
    block(width: 100%, above: 9mm, inset: 4mm, radius: 1.5mm, stroke: hairline, breakable: false, {
      prose(book.invitation)
    })
  }
  for (n, section) in book.closing.enumerate() {
    if n == 0 { begin(book.cast == () and book.chapters == ()) } else { turn-if-short-of(92mm) }
    opener(section.title)
    section.subjects.map(subject).join()
  }
}

#let pages(..format) = {
  let format = format.named()
  set document(title: book.metadata.title, author: book.metadata.authors, description: book.game)
  set text(font: serif, fill: ink, lang: book.language, region: book.region)
  set text(number-type: "old-style", costs: (hyphenation: 150%))
  set par(justify: true, leading: 0.62em, spacing: 1.1em)
  // It evens out the lines, but adds a third to the file, which a long book cannot spare.
  let is-whole = book.front and book.first_page != none
  set par(justification-limits: (tracking: (min: -0.01em, max: 0.015em))) if is-whole
  show heading: set par(justify: false, leading: 0.4em)
  show heading: set align(look.side)
  show heading.where(level: 2): it => block(width: 100%, above: 8mm, below: 4mm, sticky: true, {
    text(size: 11.5pt, hyphenate: true, (look.scene)(it.body))
  })

  if book.front { front(format) }
  let has-story = (book.cast + book.chapters + book.closing + book.invitation).len() > 0 or book.plate != none
  if book.first_page != none and has-story {
    if book.front { (format.turn)() }
    set page(numbering: "1")
    counter(page).update(book.first_page)
    story(format)
  }
  if book.is_last and book.credit != "" {
    place(center + bottom, float: true, clearance: 12mm, block(width: 100%, {
      set par(justify: false)
      block(mark(5mm))
      small(book.credit)
    }))
  }
}

// The format for a printer: A5 on white, with mirrored margins and chapters that open on the right.

#import "look.typ": *
#import "blocks.typ": small
#import "covers.typ": imprint
#import "ornaments.typ": mark
#import "pages.typ": current-chapter, pages, running-head, unmarked
#import "prose.typ": fitted

#let is-right() = calc.odd(here().page())
#let outer() = if is-right() { right } else { left }

#set text(size: 11pt)
#set page(
  paper: "a5", margin: (inside: 21mm, outside: 17mm, top: 21mm, bottom: 23mm),
  header: context if current-chapter() != none {
    running-head(if is-right() { current-chapter() } else { book.title }, outer())
  },
  footer: context align(outer(), small(counter(page).display("1"))),
)

// A page that this leaves empty has no running head or number.
#let turn() = {
  set page(..unmarked)
  pagebreak(weak: true, to: "odd")
}
#let sink() = v(14mm)

#let title-page() = {
  turn()
  set par(justify: false, leading: 0.45em)
  align(center, {
    v(1fr)
    block(width: 80%, fitted(book.title, look.title, 30pt, 60mm))
    block(spacing: 10mm, mark(12mm))
    text(size: 13pt, style: "italic", book.byline)
    v(2fr)
    spaced(size: 8.5pt, fill: accent, book.game)
    block(above: 3mm, small(imprint))
  })
}

#pages(
  room: (width: 110mm, height: 166mm),
  title-page: title-page,
  turn: turn,
  sink: sink,
  next-chapter: () => turn() + sink(),
  plate: picture => page(..unmarked, picture(width: 100%, height: 100%)),
)

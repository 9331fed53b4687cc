// The format for a phone: a page of its shape, which is read without zooming.

#import "look.typ": *
#import "blocks.typ": small
#import "pages.typ": current-chapter, pages, running-head, turn-if-short-of, unmarked

#set text(size: 11.5pt)
#set page(
  width: 100mm, height: 178mm, margin: (x: 9mm, y: 15mm), fill: paper,
  header: context if current-chapter() != none { running-head(current-chapter(), look.side) },
  footer: context align(center, small(counter(page).display("1"))),
)

#pages(
  room: (width: 82mm, height: 148mm),
  title-page: () => none,
  turn: () => pagebreak(weak: true),
  sink: () => none,
  next-chapter: () => turn-if-short-of(92mm),
  plate: picture => page(..unmarked, margin: 0pt, fill: ink, picture(width: 100%, height: 100%)),
)

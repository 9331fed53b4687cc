// What a scene is made of, and the listings of the cast and the closing subjects.

#import "look.typ": *
#import "ornaments.typ": clock, die, mark, three
#import "prose.typ": prose, quoted

#let small(body) = text(font: sans, size: 8.5pt, fill: quiet, number-type: "lining", body)
#let pip = pdf.artifact(die(7pt, three, accent, paper))

// As large as it can be shown without blurring, within a width and a height.
#let picture(it, width, height) = {
  let longest = calc.max(it.width, it.height)
  let pixel = calc.min(width / it.width, height / it.height, calc.max(1in / 120, 18mm / longest))
  image(bytes(it.svg), alt: it.alt, width: it.width * pixel, height: it.height * pixel, fit: "stretch")
}

// It stays where it was posted, since the words around it point at it. Its height is limited, and
// with that the gap that it can leave at the foot of the page before.
#let illustration(it, room) = block(width: 100%, breakable: false, spacing: 1.3em, align(center, {
  set par(justify: false, leading: 0.45em)
  block(spacing: 0pt, picture(it, room.width, 0.66 * room.height))
  if it.caption != "" { block(above: 2.4mm, text(size: 9pt, style: "italic", fill: quiet, quoted(it.caption))) }
}))

// A gap means another speaker, so one who goes on to a new paragraph only indents it.
#let passage(it) = {
  let tint = if it.colour != none { (fill: rgb(it.colour)) } else { (:) }
  let rule = if it.colour != none { (left: rgb(it.colour).lighten(45%) + 1pt) }
  block(width: 100%, spacing: 1.15em, stroke: rule, outset: (left: 2.4mm, y: 0.2em), {
    set par(spacing: 0.62em, first-line-indent: 1.1em)
    prose(it.text, lead: if it.speaker != "" { (look.speaker)(quoted(it.speaker), ..tint) })
  })
}

#let kinds = (
  passage: passage,
  text: it => prose(it.text),
  narration: it => {
    set par(justify: false)
    set text(fill: shade(38%, strength: 0.3))
    emph(prose(it.text))
  },
  caption: it => block(above: 1.7em, below: 0.8em, sticky: true, {
    set par(justify: false, leading: 0.5em)
    text(font: sans, size: 10.5pt, fill: accent, number-type: "lining", prose(it.text))
  }),
  dice: it => block(above: 0.7em, below: 1.15em, inset: (left: 11pt), {
    set par(justify: false, leading: 0.45em, spacing: 0.75em)
    place(dx: -11pt, dy: -0.7pt, pip)
    small(prose(it.text))
  }),
  last: it => block(width: 100%, above: 7mm, breakable: false, align(center, {
    block(below: 3mm, mark(6mm))
    text(size: 14pt, (look.chapter)(it.text.first().spans.map(span => span.first()).join()))
  })),
)

#let letters(paragraphs) = paragraphs.map(it => it.spans.map(span => span.first().len())).flatten().sum(default: 0)

#let scene-text(blocks, room) = for (after, it) in blocks.enumerate(start: 1) {
  if it.kind == "figure" {
    illustration(it, room)
    continue
  }
  let (body, next) = (kinds.at(it.kind)(it), blocks.at(after, default: (kind: none)).kind)
  // A short block turns the page with its dice, or with the last words. A long one leaves no hole.
  let holds = it.kind != "caption" and next in ("dice", "last")
  if holds and letters(it.text) < 250 { block(sticky: true, above: 1.15em, below: 0pt, body) } else { body }
}

#let listing(head, short, body) = block(width: 100%, above: 7mm, breakable: not short, {
  set par(justify: false)
  block(below: 3mm, sticky: true, breakable: false, head)
  set text(size: 10.5pt)
  set par(spacing: 0.8em, leading: 0.55em)
  prose(body)
})

#let name(words) = text(hyphenate: true, (look.scene)(quoted(words)))

#let character(it, room) = {
  let head = name(it.name) + if it.player != "" { block(above: 2.6mm, small(it.player)) }
  if it.portrait == none { return listing(head, it.short, it.sheet) }
  let width = 0.28 * room.width
  let portrait = align(center, picture(it.portrait, width, 1.35 * width))
  let beside(body) = grid(columns: (width, 1fr), column-gutter: 5mm, align: horizon, portrait, body)
  if it.short { block(above: 8mm, breakable: false, beside(listing(head, true, it.sheet))) } else {
    listing(beside(head), false, it.sheet)
  }
}

#let subject(it) = {
  let dial = if it.clock != none {
    let (filled, segments) = it.clock
    grid(columns: 2, column-gutter: 2mm, small[#filled/#segments], clock(7mm, filled, segments))
  }
  listing(grid(columns: (1fr, auto), column-gutter: 2mm, align: horizon, name(it.name), dial), it.short, it.text)
}

// What people wrote. It arrives as strings, and is never evaluated.

#import "look.typ": *
#import "ornaments.typ": mark

#let quoted(words) = if "\"" in words or "'" in words {
  let singles(run) = run.split("'").map(text).join(smartquote(double: false))
  words.split("\"").map(singles).join(smartquote())
} else { words }

#let styles = (
  bold: strong,
  italic: emph,
  underline: underline,
  strike: strike,
  spoiler: it => highlight(fill: luma(82%), extent: 1pt, it),
  code: it => text(font: mono, size: 0.8em, it),
)

#let span((words, names, address)) = {
  let body = if "code" in names { words } else { quoted(words) }
  for name in names { body = styles.at(name)(body) }
  if address == "" { body } else { link(address, underline(stroke: accent + 0.4pt, offset: 2pt, body)) }
}

#let kinds = (
  text: (it, body) => par(body),
  heading: (it, body) => block(sticky: true, above: 1.1em, below: 0.7em, strong(body)),
  small: (it, body) => block(text(size: 0.85em, fill: quiet, body)),
  item: (it, body) => block(spacing: 0.65em, list(
    marker: text(fill: accent, if it.number != "" { it.number } else if calc.even(it.depth) { "•" } else { "–" }),
    indent: it.depth * 1em,
    body,
  )),
  code: (it, body) => block(width: 100%, spacing: 1em, layout(room => {
    let (words, names, _) = it.spans.first()
    let size = calc.min(8.5pt, room.width / (0.605 * it.columns))
    let code = text(font: mono, size: size, hyphenate: false, ligatures: false, words)
    par(justify: false, leading: 0.45 * size, if "spoiler" in names { (styles.spoiler)(code) } else { code })
  })),
  "break": (it, body) => block(width: 100%, spacing: 1.2em, align(center, mark(3mm))),
)

#let paragraph(it, lead: none) = {
  set text(dir: rtl) if it.leftward
  kinds.at(it.kind)(it, lead + it.spans.map(span).sum(default: []))
}

// `lead` is run in to the first paragraph, or stands over one that cannot take it.
#let prose(paragraphs, lead: none) = {
  let quote = ()
  for (n, it) in paragraphs.enumerate() {
    if n == 0 and lead != none {
      if it.kind == "text" and not it.quoted {
        paragraph(it, lead: [#lead#h(0.45em) ])
        continue
      }
      block(sticky: true, below: 0.7em, lead)
    }
    let next = paragraphs.at(n + 1, default: (quoted: false, kind: none))
    if not it.quoted { paragraph(it) } else { quote.push(it) }
    if it.kind == "item" and next.kind == "text" and not it.quoted { v(1em, weak: true) }
    if it.quoted and not next.quoted {
      pad(x: 0.6em, y: 0.3em, block(inset: (left: 0.8em), outset: (y: 0.2em), stroke: (left: hairline + 1pt), {
        set par(first-line-indent: 0pt, spacing: 0.9em)
        quote.map(paragraph).join()
      }))
      quote = ()
    }
  }
}

// Display type, as large as its room allows.
#let fitted(words, style, largest, height) = layout(room => {
  let at(size, words) = text(size: size, hyphenate: false, style(quoted(words)))
  let fits(size) = (
    measure(at(size, words), width: room.width).height <= height
      and words.split(regex("[ \u{200b}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")).all(word => (
        measure(at(size, word)).width <= room.width
      ))
  )
  let size = largest
  while size > 7pt and not fits(size) { size *= 0.92 }
  at(size, words)
})

// What people wrote. It arrives as strings, and is never evaluated.

#import "look.typ": *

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
  if address == "" { body } else { link(address, underline(stroke: hairline, offset: 2pt, body)) }
}

#let kinds = (
  text: (it, body) => par(body),
  heading: (it, body) => block(sticky: true, strong(body)),
  small: (it, body) => par(text(size: 0.85em, fill: quiet, body)),
  item: (it, body) => block(spacing: 0.6em, list(
    marker: text(fill: accent, if it.number != "" { it.number } else if calc.even(it.depth) { "•" } else { "–" }),
    indent: it.depth * 1em,
    body,
  )),
  code: (it, body) => {
    let (words, names, _) = it.spans.first()
    let code = text(font: mono, size: 0.75em, hyphenate: false, words)
    par(justify: false, if "spoiler" in names { (styles.spoiler)(code) } else { code })
  },
  "break": (it, body) => block(width: 100%, align(center, text(fill: accent, tracking: 0.6em, "***"))),
)

// `lead` is run in to the first paragraph, or stands over one that cannot take it.
#let prose(paragraphs, lead: none) = for (n, it) in paragraphs.enumerate() {
  let body = it.spans.map(span).sum(default: [])
  set text(dir: rtl) if it.leftward
  if n == 0 and lead != none {
    if it.kind == "text" and not it.quoted { body = [#lead#h(0.45em) #body] } else { block(sticky: true, lead) }
  }
  body = kinds.at(it.kind)(it, body)
  if it.quoted { pad(x: 1.2em, body) } else { body }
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

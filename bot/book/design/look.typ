// The book's data, and the colours and type that its look calls for.

#let book = json(bytes(sys.inputs.book))

#let fallback(style) = (
  "Noto " + style, "Noto Naskh Arabic", "Noto " + style + " Hebrew", "Noto " + style + " Devanagari",
  "Noto " + style + " CJK JP", "Noto Color Emoji",
)
#let serif = ("Libertinus Serif", ..fallback("Serif"))
#let sans = ("Source Sans Pro", ..fallback("Sans"))
#let mono = ("DejaVu Sans Mono", ..fallback("Sans"))

// The game's hue at a given lightness, so that any colour can be read on paper.
#let colour = rgb(book.colour)
#let shade(lightness, strength: 1) = {
  let (_, chroma, hue, _) = oklch(colour).components()
  rgb(oklch(lightness, chroma * strength, hue))
}
#let accent = shade(49%, strength: 0.9)
#let ink = if book.format == "print" { black } else { rgb("#221e1c") }
#let quiet = rgb("#655e58")
#let hairline = shade(80%, strength: 0.35)

#let spaced(body, ..style) = text(tracking: 0.12em, number-type: "lining", ..style, upper(body))

#let look = (
  plain: (
    paper: white,
    side: start,
    title: it => text(font: sans, weight: "bold", it),
    chapter: it => text(font: sans, weight: "bold", fill: accent, it),
    scene: it => text(font: sans, weight: "bold", size: 13pt, it),
    speaker: (it, fill: accent) => spaced(font: sans, weight: "bold", size: 0.66em, fill: fill, it),
  ),
  storybook: (
    paper: rgb("#fdf6e8"),
    side: center,
    title: it => text(style: "italic", weight: "semibold", it),
    chapter: it => text(style: "italic", weight: "semibold", size: 1.1em, fill: accent, it),
    scene: it => text(style: "italic", weight: "semibold", size: 14.5pt, it),
    speaker: (it, fill: accent) => text(weight: "semibold", tracking: 0.04em, fill: fill, smallcaps(it)),
  ),
  chronicle: (
    paper: rgb("#fbfaf6"),
    side: center,
    title: it => spaced(tracking: 0.07em, size: 0.75em, it),
    chapter: it => spaced(weight: "regular", size: 0.75em, it),
    scene: it => text(weight: "semibold", size: 12.5pt, tracking: 0.05em, smallcaps(it)),
    speaker: (it, fill: accent) => spaced(weight: "semibold", size: 0.7em, fill: fill, it),
  ),
  pulp: (
    paper: rgb("#f7efdc"),
    side: start,
    title: it => text(font: sans, weight: "black", style: "italic", upper(it)),
    chapter: it => text(font: sans, weight: "black", style: "italic", size: 1.3em, upper(it)),
    scene: it => text(font: sans, weight: "black", size: 12.5pt, fill: accent, upper(it)),
    speaker: (it, fill: ink) => text(font: sans, weight: "black", size: 0.74em, fill: fill, tracking: 0.05em, upper(it)),
  ),
).at(book.treatment)

#let paper = if book.format == "phone" { look.paper } else { white }

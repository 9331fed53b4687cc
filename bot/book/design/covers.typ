// A cover for each treatment. It is drawn 100 by 178 mm, with more at each side for a wider page.

#import "look.typ": *
#import "ornaments.typ": *
#import "prose.typ": fitted

#let spare = if book.format == "print" { (148 / 210 * 178 - 100) / 2 } else { 0 }
#let (west, east) = (-spare - 0.2, 100 + spare + 0.2)

#let at(x, y, body) = place(top + left, dx: (x + spare) * 1mm, dy: y * 1mm, body)
#let sheet(fill: white, body) = page(fill: fill, margin: 0pt, header: none, footer: none, numbering: none, context {
  let drawn = box(width: (100 + 2 * spare) * 1mm, height: 178mm, body)
  place(top + left, scale(page.height / 178mm * 100%, origin: top + left, drawn))
})
#let shape(fill, ..corners) = at(0, 0, polygon(
  fill: fill,
  ..corners.pos().map(((x, y)) => (x * 1mm, y * 1mm)),
))
#let disc(x, y, radius, fill) = at(x - radius, y - radius, circle(radius: radius * 1mm, fill: fill))
#let emblem(x, y, size, ..paints) = at(x - size / 2, y - size / 2, ornament(size * 1mm, ..paints))

// Words, fitted to a band across the page.
#let band(y, height, words, size, style, side: center + horizon, margin: 12) = at(margin, y, box(
  width: (100 - 2 * margin) * 1mm,
  height: height * 1mm,
  align(side, fitted(words, style, size, height * 1mm)),
))

#let imprint = (book.volume, book.dates).filter(it => it != "").join("  ·  ", default: "")

// A fraction that looks like chance, and is the same in every book.
#let scatter(n, seed) = calc.fract(calc.abs(calc.sin(n * seed) * 437.5))

#let plain() = sheet({
  let side = start + horizon
  shape(shade(42%, strength: 0.9), (west, 0), (east, 0), (east, 128), (west, 140))
  emblem(74 + spare, 112, 74, shade(48%, strength: 0.9), shade(42%, strength: 0.9))
  shape(white, (west, 140), (east, 128), (east, 179), (west, 179))
  set text(font: sans, fill: white)
  band(16, 8, book.game, 10pt, spaced.with(weight: "semibold"), side: side)
  band(30, 56, book.title, 36pt, text.with(weight: "bold"), side: start + top)
  band(145, 14, book.byline, 12pt, text.with(fill: ink, weight: "semibold"), side: side)
  band(160, 6, imprint, 9.5pt, text.with(fill: quiet), side: side)
})

#let storybook() = {
  let (night, dark, cream) = (rgb("#251a33"), rgb("#1c1219"), rgb("#fff0d0"))
  let sky = gradient.linear(night, night, shade(36%, strength: 0.6), colour, colour, angle: 90deg, space: rgb)
  let pine(x, foot, height, fill) = for tier in range(5) {
    let (tip, half) = (foot - height * (1 - tier * 0.16), height * (0.08 + tier * 0.035))
    shape(fill, (x, tip), (x + half, tip + height * 0.3), (x - half, tip + height * 0.3))
  }
  sheet(fill: sky, {
    for n in range(1, 70) {
      let (x, y) = (west + (east - west) * scatter(n, 1.7), 100 * scatter(n, 5.3))
      if y < 12 or y > 84 or calc.abs(x - 50) > 41 { disc(x, y, 0.12 + 0.28 * scatter(n, 9.1), cream) }
    }
    let far = shade(40%, strength: 0.65)
    for n in range(-3, 25) { pine(n * 4.8, 136, 13 + 10 * scatter(n + 1, 3.1), far) }
    shape(far, (west, 130), (east, 130), (east, 160), (west, 160))
    for (radius, veil) in ((27, 86%), (20, 78%), (14, 66%)) {
      disc(50, 128, radius, rgb("#ffc860").transparentize(veil))
    }
    at(-40, 140, ellipse(width: 180mm, height: 50mm, fill: dark))
    shape(dark, (west, 158), (east, 158), (east, 179), (west, 179))
    for (x, height) in ((-10, 52), (2, 62), (14, 44), (88, 48), (99, 66), (111, 54)) { pine(x, 149, height, dark) }
    emblem(50, 127, 26, rgb("#ffd470"), rgb("#fffaea"))
    for lean in (-11deg, 11deg) {
      at(38, 138.5, rotate(lean, rect(width: 24mm, height: 3mm, radius: 1.5mm, fill: rgb("#5a2d18"))))
    }
    for n in range(1, 9) { disc(42 + 17 * scatter(n, 2.3), 114 - n * 2.6, 0.55 - n * 0.04, rgb("#ffd470")) }
    set text(fill: cream)
    band(16, 8, book.game, 10pt, spaced.with(fill: rgb("#ffc860")))
    band(28, 54, book.title, 38pt, text.with(style: "italic", weight: "semibold"))
    band(150, 13, book.byline, 12pt, text.with(style: "italic"))
    band(164, 6, imprint, 8pt, spaced.with(fill: rgb("#d9b27c")))
  })
}

#let chronicle() = {
  let (cloth, gold) = (shade(29%, strength: 0.5), rgb("#d8bd7f"))
  sheet(fill: cloth, {
    at(5 - spare, 5, rect(width: (90 + 2 * spare) * 1mm, height: 168mm, stroke: gold + 1.2pt))
    at(6.6 - spare, 6.6, rect(width: (86.8 + 2 * spare) * 1mm, height: 164.8mm, stroke: gold + 0.4pt))
    for x in (10.5 - spare, 89.5 + spare) { for y in (10.5, 167.5) { at(x - 1.5, y - 1.5, diamond(3mm, gold, cloth)) } }
    set text(fill: gold)
    band(19, 8, book.game, 9.5pt, spaced)
    for y in (32, 86) { at(40, y, line(length: 20mm, stroke: gold + 0.5pt)) }
    set par(leading: 0.55em)
    band(37, 44, book.title, 25pt, spaced.with(fill: rgb("#f6efdc"), tracking: 0.07em), margin: 14)
    emblem(50, 115, 38, gold, cloth)
    band(142, 14, book.byline, 11.5pt, text.with(style: "italic", fill: rgb("#f6efdc")), margin: 15)
    band(157, 6, imprint, 8pt, spaced, margin: 15)
  })
}

#let pulp() = {
  let (yellow, cream) = (rgb("#ffcf33"), rgb("#fbf1d6"))
  sheet(fill: colour, {
    for n in range(18) {
      let edge(angle) = (50 + 200 * calc.sin(angle), 118 + 200 * calc.cos(angle))
      shape(colour.darken(14%), (50, 118), edge(n * 20deg - 5deg), edge(n * 20deg + 5deg))
    }
    disc(50, 118, 30, yellow)
    emblem(50, 110, 35, ink, cream)
    for n in range(-2, 13) {
      let (x, roof) = (n * 9.2, 141 - calc.abs(n - 5) * 3.4 - 8 * scatter(n + 1, 4.7))
      shape(ink, (x, roof), (x + 9.4, roof), (x + 9.4, 179), (x, 179))
      for k in range(int((147 - roof) / 4) * 3) {
        if scatter(n * 31 + k + 1, 2.9) < 0.24 {
          let (across, down) = (calc.rem(k, 3) * 2.5, calc.quo(k, 3) * 4)
          at(x + 1.5 + across, roof + 2 + down, rect(width: 1.2mm, height: 1.8mm, fill: yellow))
        }
      }
    }
    shape(ink, (west, 0), (east, 0), (east, 15), (west, 15))
    set text(font: sans, weight: "black")
    band(3.5, 8, book.game, 13pt, spaced.with(fill: cream, tracking: 0.3em))
    set par(leading: 0.2em)
    let title(fill) = it => text(style: "italic", fill: fill, upper(it))
    for (offset, fill) in ((1, ink), (0, yellow)) {
      at(offset - spare, 23 + offset, rotate(-6deg, box(width: (100 + 2 * spare) * 1mm, height: 56mm, {
        let lettering = band(0, 56, book.title, 58pt, title(fill), margin: 8)
        if offset == 0 { lettering } else { pdf.artifact(lettering) }
      })))
    }
    set par(leading: 0.4em)
    band(151, 13, book.byline, 12pt, it => text(fill: cream, weight: "bold", upper(it)), margin: 8)
    band(165, 6, imprint, 8pt, spaced.with(fill: yellow, weight: "semibold"))
  })
}

// The group's own picture, over the title. It fills its room unless that would crop much of it.
#let own(picture) = {
  let (width, ground) = (east - west, shade(24%, strength: 0.35))
  let height = calc.min(126, width * picture.height / picture.width * 1.25)
  let top-edge = if height < 95 { (126 - height) / 2 + 4 } else { 0 }
  let foot = calc.max(top-edge + height, if top-edge > 0 { 126 } else { 0 })
  let fit = if picture.height / picture.width > 2 { "contain" } else { "cover" }
  sheet(fill: ground, {
    at(west, top-edge, box(fill: if fit == "cover" { white }, {
      image(bytes(picture.svg), alt: picture.alt, width: width * 1mm, height: height * 1mm, fit: fit)
    }))
    let light = shade(84%, strength: 0.55)
    set text(fill: rgb("#fbf6ea"))
    band(foot + 4, 6, book.game, 8.5pt, spaced.with(fill: light))
    band(foot + 11, 147 - foot, book.title, 30pt, look.title, margin: 8)
    band(159, 8, book.byline, 10.5pt, text.with(style: "italic"), margin: 8)
    band(167, 5, imprint, 7pt, spaced.with(fill: light))
  })
}

#let cover() = {
  set par(justify: false, leading: 0.4em)
  if book.cover != none { own(book.cover) } else {
    (plain: plain, storybook: storybook, chronicle: chronicle, pulp: pulp).at(book.treatment)()
  }
}

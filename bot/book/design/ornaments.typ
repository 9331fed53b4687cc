// Small drawings. Each is made of shapes, so none needs a font.

#import "look.typ": *

#let drawing(size, ..shapes) = box(width: size, height: size, {
  for shape in shapes.pos() { place(top + left, shape) }
})

#let flame-shape(size, fill) = {
  let at(x, y) = (x * size, y * size)
  curve(
    fill: fill,
    curve.move(at(0.5, 1)),
    curve.cubic(at(0.2, 1), at(0.05, 0.72), at(0.27, 0.38)),
    curve.cubic(at(0.28, 0.46), at(0.31, 0.51), at(0.36, 0.54)),
    curve.cubic(at(0.33, 0.3), at(0.42, 0.12), at(0.57, 0)),
    curve.cubic(at(0.53, 0.22), at(0.66, 0.3), at(0.69, 0.48)),
    curve.cubic(at(0.73, 0.45), at(0.75, 0.41), at(0.76, 0.36)),
    curve.cubic(at(0.94, 0.7), at(0.8, 1), at(0.5, 1)),
  )
}

#let flame(size, fill, ground) = drawing(
  size,
  flame-shape(size, fill),
  move(dx: 0.27 * size, dy: 0.49 * size, flame-shape(0.46 * size, ground)),
)

#let around(size, angle, reach) = (
  size * (0.5 + reach * calc.sin(angle)),
  size * (0.5 - reach * calc.cos(angle)),
)

#let compass(size, fill, ground) = {
  let stroke = fill + calc.max(0.3pt, size / 160)
  let point(angle, reach) = for (turn, paint) in ((45deg, fill), (-45deg, ground)) {
    let corners = ((angle, 0), (angle, reach), (angle + turn, reach / 4.5))
    place(polygon(fill: paint, stroke: stroke, ..corners.map(it => around(size, ..it))))
  }
  drawing(
    size,
    move(dx: 0.2 * size, dy: 0.2 * size, circle(radius: 0.3 * size, stroke: stroke)),
    ..range(4).map(n => point(45deg + n * 90deg, 0.37)),
    ..range(4).map(n => point(n * 90deg, 0.5)),
  )
}

#let diamond(size, fill, ground) = drawing(size, ..((0.5, fill), (0.36, ground), (0.2, fill)).map(
  ((reach, paint)) => polygon(fill: paint, ..range(4).map(n => around(size, n * 90deg, reach))),
))

#let die(size, face, fill, pips, stroke: none) = drawing(
  size,
  rect(width: size, height: size, radius: size / 5, fill: fill, stroke: stroke),
  ..face.map(((x, y)) => move(
    dx: size * (0.41 + 0.24 * x),
    dy: size * (0.41 + 0.24 * y),
    circle(radius: 0.09 * size, fill: pips),
  )),
)
#let three = ((-1, 1), (0, 0), (1, -1))
#let five = (..three, (-1, -1), (1, 1))

#let dice(size, fill, ground) = {
  let (side, stroke) = (0.56 * size, fill + size / 32)
  drawing(
    size,
    move(dx: -0.08 * size, dy: 0.1 * size, rotate(-16deg, die(side, five, ground, fill, stroke: stroke))),
    move(dx: 0.52 * size, dy: 0.36 * size, rotate(14deg, die(side, three, fill, ground, stroke: stroke))),
  )
}

#let ornament = (diamond: diamond, flame: flame, compass: compass, dice: dice).at(book.ornament)

#let clock(size, filled, segments) = drawing(size, ..range(segments).map(n => polygon(
  fill: if n < filled { accent },
  stroke: (paint: if n < filled { paper } else { accent }, thickness: 0.5pt, join: "round"),
  around(size, 0deg, 0),
  ..range(13).map(step => around(size, (n + step / 12) / segments * 360deg, 0.5)),
)))

#let mark(size) = pdf.artifact(ornament(size, accent, paper))

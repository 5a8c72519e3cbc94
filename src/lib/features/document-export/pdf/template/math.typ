// A function for each type of element that math/mathml.ts and math/formula.ts make. Lengths in a formula are in ems.
#import "style.typ": *

// The math font has smaller letters than the text font.
#let enlarged(body) = text(size: 1.1em, dir: ltr, weight: "regular", style: "normal", body)
#let nothing = math.class("normal", box())
#let sizes = (display: math.display, inline: math.inline, script: math.script, sscript: math.sscript)
#let sized(size, body) = sizes.at(size)(body, cramped: false)
#let alone(size, body) = math.equation(sized(size, body))

#let variants = (
  normal: math.upright,
  italic: math.italic,
  bold: body => math.bold(math.upright(body)),
  bold-italic: body => math.bold(math.italic(body)),
  heavy: math.bold,
  double-struck: body => math.bb(math.upright(body)),
  script: math.cal,
  roundhand: body => text(stylistic-set: 1, math.scr(body)),
  fraktur: math.frak,
  sans-serif: body => math.sans(math.upright(body)),
  sans-serif-italic: body => math.sans(math.italic(body)),
  bold-sans-serif: body => math.bold(math.sans(math.upright(body))),
  sans-serif-bold-italic: body => math.bold(math.sans(math.italic(body))),
  monospace: math.mono,
)

#let spans = (
  overline: math.overline,
  underline: math.underline,
  overbrace: math.overbrace,
  underbrace: math.underbrace,
  overbracket: math.overbracket,
  underbracket: math.underbracket,
  overparen: math.overparen,
  underparen: math.underparen,
)

// A box stands on its lower edge. This gives an equation that fills its box, and how far it reaches below the baseline.
#let with-depth(equation) = {
  let tight = text(top-edge: "bounds", bottom-edge: "bounds", equation)
  (tight, measure(box(height: 1000pt) + tight).height - 1000pt)
}

// Shrinks an equation that is larger than its room.
#let fitted(equation, width, height: 1000pt) = context {
  let size = measure(equation)
  if size.width <= width and size.height <= height { return equation }
  let factor = calc.min(width / size.width, height / calc.max(size.height, 1pt))
  box(scale(factor * 100%, reflow: true, box(width: size.width + 0.01pt, equation)))
}

// Sets each piece as an equation of its own, so that lines can break between them.
#let flowing(pieces, size, width) = {
  pieces.map(piece => fitted(alone(size, piece + nothing), width)).join(may-break)
}

#let equation-line(body, label, label-width) = block(width: 100%, breakable: true, grid(
  columns: (label-width, 1fr, label-width),
  align: (left, center + horizon, right + horizon),
  [], body, label,
))

#let displayed(body) = box(math.equation(block: true, body))

#let display-equation(children, props) = enlarged(context {
  let (pieces, label) = if props.labelled { (children.slice(0, -1), $#children.last()$) } else { (children, []) }
  let label-width = if props.labelled { calc.min(measure(label).width + 8pt, props.width * 0.25pt) } else { 0pt }
  let room = props.width * 1pt - 2 * label-width
  let whole = displayed(join(pieces))
  let body = if pieces.len() > 1 and measure(whole).width * 0.85 > room {
    set par(leading: 0.9em)
    flowing(pieces, "display", room)
  } else {
    fitted(whole, room, height: props.height * 1pt)
  }
  equation-line(body, label, label-width)
})

#let inline-equation(pieces, props) = enlarged(context {
  let whole = math.equation(join(pieces))
  if measure(whole).width <= props.width * 1pt { whole } else { flowing(pieces, "inline", props.width * 1pt) }
})

// A matrix has one alignment and one gap, so each cell brings its own. What precedes `&` is set flush right.
#let matrix(cells, props) = {
  let columns = props.align.len()
  let gaps = (0, ..props.gaps, 0).map(gap => h(gap * 0.5em))
  let point = $&$.body
  let rows = cells.chunks(columns).map(row => row.enumerate().map(((index, cell)) => {
    let padded = gaps.at(index) + cell + gaps.at(index + 1)
    let side = props.align.at(index)
    if side == "left" { point + padded } else if side == "right" { padded + point } else { padded }
  }))
  let lines = (vline: props.vline, hline: props.hline, stroke: 0.04em)
  math.mat(delim: none, column-gap: 0pt, row-gap: props.rowGap * 1.6em, augment: lines, ..rows)
}

#let overlap(body, size, before) = context {
  let width = measure(alone(size, body)).width
  h(-width * before) + body + h(-width * (1 - before))
}

// The labels are a second matrix, whose rows are made as high as those of the first by a hidden copy of each.
#let numbered-rows(children, props) = enlarged(context {
  let (cells, labels) = (children.slice(0, -props.rows), children.slice(-props.rows))
  let struts = cells.chunks(props.align.len()).map(row => overlap(hide(join(row)), "display", 1))
  let column = (align: ("right",), gaps: (), rowGap: props.rowGap, vline: (), hline: ())
  let numbers = displayed(matrix(struts.zip(labels, exact: true).map(join), column))
  let body = displayed(matrix(cells, props))
  let label-width = measure(numbers).width + 8pt
  let width = calc.max(props.width * 1pt, measure(body).width + 2 * label-width)
  block(fitted(box(width: width, equation-line(body, numbers, label-width)), props.width * 1pt, height: props.height * 1pt))
})

#let boxed(children, props) = context {
  let (equation, depth) = with-depth(alone(props.size, join(children)))
  let stroke = 0.04em + if props.colour == none { text.fill } else { rgb(props.colour) }
  box(
    equation,
    baseline: depth + 0.3em,
    inset: 0.3em,
    fill: if props.fill != none { rgb(props.fill) },
    stroke: props.sides.map(side => (side, stroke)).to-dict(),
  )
}

#let math-elements = (
  equation: display-equation,
  inline-equation: inline-equation,
  numbered-rows: numbered-rows,
  matrix: matrix,
  boxed: boxed,
  nothing: (_, _) => nothing,
  symbol: (children, _) => [#symbol(children.first())],
  words: (children, props) => math.class("normal", variants.at(props.variant)(join(children))),
  variant: (children, props) => variants.at(props.variant)(join(children)),
  class: (children, props) => math.class(props.name, join(children)),
  operator: (children, _) => math.op(join(children)),
  space: (_, props) => h(props.width * 1em),
  fenced: (children, _) => math.lr(join(children)),
  middle: (children, _) => math.mid(join(children)),
  big: (children, props) => math.stretch(join(children), size: props.size * 1em),
  long-arrow: (children, _) => math.stretch(join(children), size: 100% + 0.6em),
  attach: ((base, ..parts), props) => {
    let placed = if props.places.first() in ("t", "b") { math.limits } else { math.scripts }
    // An arrow grows with its labels only if nothing stands between them.
    let body = if [#base].func() == math.stretch { base } else { placed([#base]) }
    math.attach(body, ..props.places.zip(parts).to-dict())
  },
  accent: (children, props) => math.accent(join(children), props.accent),
  span: (children, props) => spans.at(props.name)(join(children)),
  fraction: (parts, _) => math.frac(..parts),
  stack: (parts, _) => math.vec(delim: none, ..parts),
  root: (parts, _) => math.root(parts.at(1, default: none), parts.first()),
  size: (children, props) => sized(props.size, join(children)),
  scaled: (children, props) => text(size: props.scale * 1em, join(children)),
  colour: (children, props) => text(fill: rgb(props.colour), join(children)),
  phantom: (children, _) => hide(join(children)),
  overlap: (children, props) => overlap(join(children), props.size, props.before),
  raised: (children, props) => context {
    let (equation, depth) = with-depth(alone(props.size, join(children)))
    box(equation, baseline: depth - props.by * 1em)
  },
  bar: (_, props) => box(width: props.width * 1em, height: props.height * 1em, fill: rgb(props.colour)),
  strike: (children, props) => math.cancel(
    join(children),
    inverted: props.name == "downdiagonalstrike",
    ..if props.name == "horizontalstrike" { (angle: 90deg) },
  ),
)

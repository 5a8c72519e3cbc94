// A function for each type of element in the text. It takes the element's children, already set, and its props.
#import "style.typ": *

#let labelled(body, kind, number) = [#body#label(kind + "-" + str(number))]
#let jump(kind, number, body) = link(label(kind + "-" + str(number)), body)
#let sides = (start: start, left: left, center: center, right: right)

// The outline gets the plain title, and the page the text with its styles and footnotes.
#let section-heading(children, props) = {
  show heading: set text(size: props.size * 1pt, weight: "regular")
  show heading: _ => block(sticky: true, above: if props.level < 3 { 1.35em } else { 1.6em }, below: 0.65em, {
    set par(leading: 0.3em)
    set text(fill: muted) if props.level > 4
    bold(join(children))
  })
  labelled(heading(level: props.level, bookmarked: props.title != "", props.title), "heading", props.position)
}

// Typst's own lists measure their items before they set them, so each level of nesting would multiply the time.
#let item-list(items, props) = {
  let gap = if props.loose { 0.9em } else { 0.65em }
  let marker(index) = align(end, {
    if props.start != none [#(props.start + index).]
    let checked = props.checked.at(index)
    if props.start != none and checked != none { h(0.2em) }
    if checked != none { text(font: fonts.math, if checked { "☑" } else { "☐" }) } else if props.start == none [•]
    h(0.55em)
  })
  block({
    set par(spacing: gap)
    for (index, item) in items.enumerate() { grid(columns: (props.indent * 1pt, 1fr), marker(index), item) }
  })
}

#let data-table(children, props) = {
  set text(size: props.size * 1pt, number-width: "tabular")
  set par(leading: 0.35em)
  show table.cell.where(y: 0): it => if props.header { bold(it) } else { it }
  block(above: 1.5em, below: 1.6em, table(
    columns: props.widths.map(width => width * 1pt),
    align: props.align.map(side => sides.at(side)),
    inset: (x: props.padding * 1pt, y: 0.55em),
    fill: (_, y) => if y == 0 and props.header { shade },
    stroke: (x: none, y: 0.5pt + hairline),
    ..children,
  ))
}

#let code-block(lines, props) = block(
  width: 100%,
  fill: shade,
  radius: 3pt,
  inset: props.padding * 1pt,
  breakable: props.breakable,
  {
    set text(dir: ltr)
    set par(leading: 0.45em, spacing: 0.45em, hanging-indent: props.indent * 1pt)
    monospaced(props.size * 1pt, join(lines))
  },
)

// Tells compile.ts of a note that begins on another page than its mark.
#let report-if-stray(number) = context {
  let mark = locate(label("mention-" + str(number)))
  if mark.page() != here().page() [#metadata(number)<stray-note>]
}

#let note(children, props) = {
  set text(size: props.size * 1pt)
  set par(leading: 0.4em, spacing: 0.6em)
  let number = text(fill: accent, str(props.number))
  if props.mentioned { number = jump("mention", props.number, number) + report-if-stray(props.number) }
  let entry = grid(columns: (props.indent * 1pt, 1fr), number, join(children))
  labelled(entry, "note", props.number)
}

// In right-to-left text, an invisible mark keeps it from joining a number before it.
#let note-mark(number) = context text(fill: accent, if text.dir == rtl { "\u{200f}" } + str(number))

#let elements = (
  group: (children, _) => join(children),
  direction: (children, props) => {
    set text(dir: if props.direction == "rtl" { rtl } else { ltr })
    join(children)
  },
  // Blocks
  paragraph: (children, _) => parbreak() + join(children) + parbreak(),
  figure: (children, _) => block(width: 100%, above: 1.4em, below: 1.4em, align(center, join(children))),
  captioned: ((figure, caption), _) => block(width: 100%, above: 1.4em, below: 1.6em, {
    set align(center)
    block(sticky: true, below: 0.8em, figure)
    text(size: 0.9em, fill: muted, caption)
  }),
  heading: section-heading,
  quote: (children, props) => context {
    let side = if text.dir == rtl { "right" } else { "left" }
    set text(fill: muted)
    block(width: 100%, stroke: ((side): 2pt + hairline), inset: ((side): props.indent * 1pt, y: 2pt), join(children))
  },
  list: item-list,
  table: data-table,
  header: (cells, props) => table.header(repeat: props.repeat, ..cells),
  cell: (children, props) => table.cell(breakable: props.breakable, join(children)),
  code-block: code-block,
  code-line: (children, _) => par(if children == () { box(height: 1em) } else { join(children) }),
  rule: (_, _) => block(above: 1.8em, below: 1.8em, line(length: 100%, stroke: 0.5pt + hairline)),
  note: note,
  page-break: (_, _) => colbreak(weak: true),
  // Within a line
  strong: (children, _) => bold(strong(delta: 0, join(children))),
  em: (children, _) => emph(join(children)),
  del: (children, _) => strike(join(children)),
  sup: (children, _) => super(join(children)),
  sub: (children, _) => sub(join(children)),
  u: (children, _) => underline(join(children)),
  mark: (children, _) => highlight(join(children)),
  code: (children, _) => highlight(fill: shade, extent: 1pt, radius: 2pt, top-edge: 1em, bottom-edge: -0.3em, monospaced(
    0.88em,
    join(children),
  )),
  syntax: (children, props) => text(fill: syntax-colours.at(props.style), join(children)),
  absent: (children, _) => text(fill: muted, join(children)),
  "break": (_, _) => linebreak(),
  may-break: (_, _) => may-break,
  link: (children, props) => link(props.url, text(fill: accent, underline(stroke: 0.4pt, offset: 0.15em, join(children)))),
  heading-link: (children, props) => jump("heading", props.heading, text(fill: accent, join(children))),
  footnote: (children, props) => labelled(
    footnote(numbering: _ => if "unmarked" in props [] else { note-mark(props.number) }, join(children)),
    "mention",
    props.number,
  ),
  mention: (_, props) => h(0pt, weak: true) + jump("note", props.number, super(note-mark(props.number))),
  note-comma: (_, _) => super(typographic: false, size: 0.7em, text(fill: accent, ",")),
  picture: (_, props) => {
    set text(font: fonts.sans)
    let alt = if props.alt != "" { props.alt }
    box(image(props.path, width: props.width * 1pt, height: props.height * 1pt, fit: "stretch", alt: alt))
  },
)

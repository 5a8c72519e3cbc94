// Sets the content that compose.ts has made. That is data: a string in it is only ever shown.
#import "style.typ": *
#import "elements.typ": elements
#import "math.typ": math-elements

#set document(title: settings.title)
#set page(
  width: settings.paper.width * 1pt,
  height: settings.paper.height * 1pt,
  margin: settings.margin * 1pt,
  numbering: "1",
  footer: context align(center, text(size: 0.85em, fill: muted, counter(page).display())),
)
#set text(
  font: fonts.fallback,
  size: settings.size * 1pt,
  fill: ink,
  lang: settings.language,
  dir: ltr,
  hyphenate: false,
  top-edge: 0.8em,
  bottom-edge: -0.2em,
)
#set par(leading: 0.5em, spacing: 1.15em)
#set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + muted), clearance: 1.4em, gap: 0.5em)
#show footnote.entry: it => it.note.body
// The emoji font has no colours. These emoji differ in little else, and often show a status.
#show regex("[🔴🟥❌❗⛔❤]"): set text(fill: rgb("#c62828"))
#show regex("[🟠🟧🔶🔸🧡]"): set text(fill: rgb("#e56a00"))
#show regex("[🟡🟨⭐💛]"): set text(fill: rgb("#c99a00"))
#show regex("[🟢🟩✅💚]"): set text(fill: rgb("#1b8038"))
#show regex("[🔵🟦🔷🔹💙]"): set text(fill: rgb("#1558c0"))
#show regex("[🟣🟪💜]"): set text(fill: rgb("#8331ad"))
// Typst repeats the text of a letter whose mark it moves up or down. Thai marks have their places without that.
#show regex("\p{Thai}+"): set text(features: (mark: 0, mkmk: 0))
#show math.equation: set text(font: (fonts.math, ..fonts.fallback))

#{
  let functions = elements + math-elements
  let stack = ()
  for step in json("/content.json") {
    if type(step) == str {
      stack.push(step)
    } else {
      let (name, count, props) = step
      let children = range(count).map(_ => none)
      for index in range(count) { children.at(count - 1 - index) = stack.pop() }
      stack.push(functions.at(name)(children, props))
    }
  }
  stack.first()
}

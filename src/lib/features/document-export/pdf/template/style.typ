// What the other files share. Lengths arrive as numbers of points.
#let settings = json("/settings.json")
#let fonts = settings.fonts

// The colours of Easel's light theme.
#let ink = rgb("#1f1e1b")
#let muted = rgb("#67645d")
#let accent = rgb("#0f6e68")
#let hairline = rgb("#d9d7d0")
#let shade = rgb("#f5f4f0")
#let syntax-colours = (
  syntax-keyword: rgb("#8331ad"),
  syntax-string: rgb("#176f30"),
  syntax-number: rgb("#9c4a00"),
  syntax-comment: muted,
  syntax-function: rgb("#1558c0"),
  syntax-type: accent,
  syntax-property: rgb("#a12f63"),
)

#let join(children) = [#children.join()]

// Typst drops a space of no width at all.
#let may-break = h(0.001pt)

// The fonts for Chinese, Japanese and Korean are too large to bring a bold face, so their strokes are thickened.
#let bold(body) = {
  set text(weight: "bold")
  show regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]+"): it => context text(stroke: 0.03em + text.fill, it)
  body
}

#let monospaced(size, body) = {
  text(font: (fonts.mono, ..fonts.fallback), size: size, dir: ltr, features: (calt: 0), body)
}

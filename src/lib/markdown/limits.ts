/** What lies past these is shown as plain text. `docs/markdown.md` states them. */
export const LIMITS = {
  /** Of blocks in blocks, where a list and its item are a level each, and of marks in marks. It bounds every renderer's recursion. */
  depth: 32,
  /** Characters of one paragraph, heading or cell, apart from embedded pictures. */
  inline: 100_000,
  /** Characters of one formula, since KaTeX cannot pause. */
  formula: 5000,
};

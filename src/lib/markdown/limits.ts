/** Anything past these limits is shown as plain text. `docs/markdown.md` states them. */
export const LIMITS = {
  /**
   * How deep blocks or inline marks may nest. A list and its item are a level each. It bounds every renderer's
   * recursion.
   */
  depth: 32,
  /** Characters of one paragraph, heading or cell, apart from embedded pictures. */
  inline: 100_000,
  /** Characters of one formula, since KaTeX cannot pause. */
  formula: 5000,
};

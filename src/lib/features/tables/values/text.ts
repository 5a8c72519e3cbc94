const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'accent' });

/** Alphabetical order without regard to case, in which "item 2" comes before "item 10". */
export function compareText(a: string, b: string): number {
  return collator.compare(a, b);
}

/** The form in which texts are matched: without regard to case, or to how accents and spaces are encoded. */
export function foldText(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower) ? lower.normalize().replace(/\r\n|\s/g, ' ') : lower;
}

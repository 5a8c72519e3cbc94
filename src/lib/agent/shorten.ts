/** Ways to keep what a model is told within bounds, each saying what it left out. */

const MAX_LISTED = 40;

/** "a.py, b.py and 3 more" */
export function listOf(names: string[]): string {
  const more = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The start and the end of a text, which say most, in about `room` characters. */
export function clip(text: string, room: number): string {
  if (text.length <= room) return text;
  const half = Math.max(1, Math.floor(room / 2));
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters left out]\n${text.slice(-half)}`.toWellFormed();
}

const FENCED = /^---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const FIELD = /^[\p{L}\p{N}_"'][^:]{0,100}:(?:\s|$)/u;
/** A value that goes on, an item of a list, a comment or an empty line. */
const BETWEEN_FIELDS = /^(?:[\s#\]}-]|$)/;
const TITLE = /^title:[ \t]+(?![|>])(["']?)(.*)\1/m;

/** Separates the YAML fields at the top of a text from its body. Prose between two rules stays in the body. */
export function splitFrontMatter(text: string): { body: string; title?: string } {
  const [whole, fields = ''] = FENCED.exec(text) ?? [];
  const lines = fields.split('\n');
  const isYaml =
    FIELD.test(lines[0] ?? '') && lines.every((line) => FIELD.test(line) || BETWEEN_FIELDS.test(line));
  if (!whole || !isYaml) return { body: text };
  return { body: text.slice(whole.length), title: TITLE.exec(fields)?.[2]?.trim() };
}

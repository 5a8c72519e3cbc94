import { isMap, parseDocument } from 'yaml';

const FRONT_MATTER = /^---[ \t]*\n(?=[\p{L}\p{N}_"'-][^\n:]*:\s)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/u;

/** Separates the YAML fields at the top of a Markdown text from its body. Prose between two rules stays in the body. */
export function splitFrontMatter(text: string): { body: string; title?: string } {
  const [whole, fields = ''] = FRONT_MATTER.exec(text) ?? [];
  if (!whole) return { body: text };
  const yaml = parseDocument(fields, { schema: 'failsafe', logLevel: 'silent' });
  const isProse = !isMap(yaml.contents) || (yaml.errors.length > 0 && fields.includes('\n\n'));
  if (isProse) return { body: text };
  const title = yaml.get('title');
  return { body: text.slice(whole.length), title: typeof title === 'string' ? title.trim() : undefined };
}

import { parseDocument } from 'yaml';
import { isObject } from '$lib/base/json';
import { SKILL_FILE } from '$lib/domain/plugins';

export interface SkillText {
  name: string;
  description: string;
  /** What the skill needs from its environment, such as programs or network access. */
  compatibility?: string;
  instructions: string;
}

const MAX_LENGTHS = { name: 64, description: 1024, compatibility: 500 };
const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
/** Prose is often left unquoted, although YAML gives ": " and " #" a meaning. */
const UNQUOTED_PROSE = /^(description|compatibility):[ \t]+(?=[^\s"'|>[{])/gm;

/** Reads a SKILL.md. An error names the field that is wrong. */
export function parseSkillFile(source: string): SkillText {
  const text = source.replace(/\r\n?/g, '\n').trimStart();
  const [head, frontMatter = ''] = FRONT_MATTER.exec(text) ?? [];
  if (!head)
    throw skillFileError('it must begin with “name” and “description” fields between two lines of ---.');
  const fields = parseFields(frontMatter);

  const name = requiredField(fields, 'name');
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name))
    throw skillFileError(
      `“name” can hold only lower-case letters, digits and single hyphens between them, not “${name}”.`,
    );
  const description = requiredField(fields, 'description');
  const compatibility = textField(fields, 'compatibility');
  if (fields.metadata && !isObject(fields.metadata))
    throw skillFileError('“metadata” must be a map of names to text.');
  const instructions = text.slice(head.length).trim();
  if (!instructions) throw skillFileError('there are no instructions below the fields.');
  return { name, description, compatibility, instructions };
}

function parseFields(frontMatter: string): Record<string, unknown> {
  // Text copied from a web page has no-break spaces.
  const yaml = frontMatter.replaceAll('\u00a0', ' ').replace(UNQUOTED_PROSE, '$1: >-\n ');
  // Every value is text, so that a skill can be named 2048.
  const document = parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error) {
    const lines = yaml.slice(0, error.pos[0] + 1) + (/.*/.exec(yaml.slice(error.pos[0] + 1))?.[0] ?? '');
    const field = lines.match(/^[\w-]+(?=:)/gm)?.at(-1);
    throw skillFileError(`${field ? `“${field}”` : 'the first field'} is not valid YAML. ${error.message}.`);
  }
  const fields: unknown = document.toJS();
  return isObject(fields) ? fields : {};
}

function textField(fields: Record<string, unknown>, field: keyof typeof MAX_LENGTHS): string | undefined {
  const value = fields[field] ?? '';
  if (typeof value !== 'string') throw skillFileError(`“${field}” must be text. Put it in quotes.`);
  const text = value.replace(/\s+/g, ' ').trim();
  const { length } = Array.from(text);
  if (length > MAX_LENGTHS[field])
    throw skillFileError(`“${field}” has ${length} characters, and can have at most ${MAX_LENGTHS[field]}.`);
  return text || undefined;
}

function requiredField(fields: Record<string, unknown>, field: keyof typeof MAX_LENGTHS): string {
  const text = textField(fields, field);
  if (!text) throw skillFileError(`“${field}” is missing.`);
  return text;
}

function skillFileError(reason: string): Error {
  return new Error(`${SKILL_FILE}: ${reason}`);
}

import { Validator, type OutputUnit, type Schema, type SchemaDraft } from '@cfworker/json-schema';
import { messageOf } from '$lib/domain/errors';
import { readData, type DataFormat } from './data/codecs';
import { DataError, type DataNode } from './data/tree';

export interface DataSource {
  text: string;
  format: DataFormat;
}

export interface Problem {
  /** Counted from 1. */
  line: number;
  message: string;
}

/** Each of these only says that an error follows further down. */
const SUMMARIES = new Set([
  ...['$ref', '$recursiveRef', 'allOf', 'if', 'dependentSchemas'],
  ...['properties', 'patternProperties', 'additionalProperties', 'unevaluatedProperties'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems'],
]);
/** The errors below these are about alternatives, none of which has to hold. */
const CHOICES = new Set(['anyOf', 'oneOf']);

/** Lists where the data breaks the JSON Schema, bad syntax included. Rejects when the schema itself is unusable. */
export async function validate(data: DataSource, schema: DataSource): Promise<Problem[]> {
  let root: DataNode;
  try {
    root = await readData(data.text, data.format);
  } catch (error) {
    if (error instanceof DataError) return [{ line: error.line, message: error.reason }];
    throw error;
  }
  const errors = await check(root, schema).catch((cause: unknown) => {
    throw new Error(`The schema cannot be used. ${messageOf(cause).split('\n')[0]}`, { cause });
  });
  return causes(errors)
    .map((error) => locate(error, root))
    .sort((a, b) => a.line - b.line);
}

async function check(root: DataNode, source: DataSource): Promise<OutputUnit[]> {
  const node = await readData(source.text, source.format);
  if (node.kind !== 'map') throw new Error('A schema is an object.');
  const schema = plain(node) as Schema;
  return new Validator(schema, draftOf(schema), false).validate(plain(root)).errors;
}

function draftOf({ $schema = '' }: Schema): SchemaDraft {
  if ($schema.includes('draft-04')) return '4';
  if (/draft-0[67]/.test($schema)) return '7';
  return $schema.includes('2019-09') ? '2019-09' : '2020-12';
}

function plain(node: DataNode): unknown {
  if (node.kind === 'list') return node.items.map(plain);
  if (node.kind === 'map') {
    // With a prototype, every record would seem to have a `constructor`.
    const record = Object.create(null) as Record<string, unknown>;
    for (const [key, value] of node.entries) record[key] = plain(value);
    return record;
  }
  if (node.kind === 'nonfinite') return Number(node.text.replace('inf', 'Infinity'));
  return node.kind === 'string' || node.kind === 'date' ? node.text : JSON.parse(node.text);
}

function causes(errors: OutputUnit[]): OutputUnit[] {
  const kept: OutputUnit[] = [];
  const faulty = new Set<string>();
  let choice: OutputUnit | undefined;
  for (const error of errors) {
    const { keyword, keywordLocation, instanceLocation } = error;
    if (choice && keywordLocation.startsWith(`${choice.keywordLocation}/`)) continue;
    if (choice && keyword === 'false' && instanceLocation.startsWith(choice.instanceLocation)) continue;
    choice = CHOICES.has(keyword) ? error : undefined;
    // The validator also calls a known property "additional" when its value is wrong.
    if (SUMMARIES.has(keyword) || (keyword === 'false' && faulty.has(instanceLocation))) continue;
    kept.push(error);
    for (let at = instanceLocation; at.includes('/'); at = at.slice(0, at.lastIndexOf('/'))) faulty.add(at);
  }
  return kept;
}

function locate({ instanceLocation, keyword, error }: OutputUnit, root: DataNode): Problem {
  const path = instanceLocation
    .split('/')
    .slice(1)
    .map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  let node = root;
  for (const step of path) {
    if (node.kind === 'map') node = node.entries.get(step) ?? node;
    else if (node.kind === 'list') node = node.items[Number(step)] ?? node;
  }
  const reason =
    keyword === 'false' ? 'The schema does not allow this.' : error.replace(/^Instance/, 'The value');
  return { line: node.line, message: path.length > 0 ? `${path.join('.')}: ${reason}` : reason };
}

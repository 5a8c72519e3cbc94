import { Validator, type OutputUnit, type Schema, type SchemaDraft } from '@cfworker/json-schema';
import { messageOf } from '$lib/base/errors';
import { readData, type DataSource } from './codecs';
import { readLoneCell } from './csv';
import { DataError, emptyMap, type DataNode } from './tree';

export interface Problem {
  /** Counted from 1. */
  line: number;
  message: string;
}

/** Keywords whose errors only say that a more specific error follows. */
const SUMMARIES = new Set([
  ...['$ref', '$recursiveRef', 'allOf', 'if', 'dependentSchemas'],
  ...['properties', 'patternProperties', 'additionalProperties', 'unevaluatedProperties'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems'],
]);
/** Keywords whose nested errors are about alternatives, none of which has to hold. */
const CHOICES = new Set(['anyOf', 'oneOf']);

/** Lists where the data breaks the JSON Schema, bad syntax included. Rejects when the schema itself is unusable. */
export async function validate(data: DataSource, schema: DataSource): Promise<Problem[]> {
  let root: DataNode;
  try {
    root = await readData(data);
  } catch (error) {
    if (error instanceof DataError) return [{ line: error.line, message: error.reason }];
    throw error;
  }
  try {
    const check = await compile(schema);
    const typed = data.format === 'csv' ? typeCells(root, check) : root;
    return rootCauses(check(typed))
      .map((error) => locate(error, typed))
      .sort((a, b) => a.line - b.line);
  } catch (cause) {
    throw new Error(`The schema cannot be used. ${messageOf(cause).split('\n')[0]}`, { cause });
  }
}

type Check = (root: DataNode) => OutputUnit[];

async function compile(source: DataSource): Promise<Check> {
  const node = await readData(source);
  if (node.kind !== 'map') throw new Error('A schema is an object.');
  const schema = toPlainValue(node) as Schema;
  const validator = new Validator(schema, draftOf(schema), false);
  return (root) => validator.validate(toPlainValue(root)).errors;
}

/**
 * CSV has no types, so each cell is read in the way that suits the schema: `41` as a number or as text, and an empty
 * cell as null, as text or as absent.
 */
function typeCells(table: DataNode, check: Check): DataNode {
  const asText = (text: string, line: number): DataNode => ({ kind: 'string', text, line });
  const [valueFaults, textFaults] = [readLoneCell, asText].map((read) => {
    const faults = new Map<string, number>();
    for (const { instanceLocation, keyword } of check(mapCells(table, read))) {
      const place = pathOf(instanceLocation).join('/');
      // The wrong type is further from the schema than a wrong value of the right type.
      faults.set(place, Math.max(faults.get(place) ?? 0, keyword === 'type' ? 2 : 1));
    }
    return faults;
  });
  return mapCells(table, (text, line, place) => {
    const [ofValue, ofText] = [valueFaults?.get(place) ?? 0, textFaults?.get(place) ?? 0];
    if (text === '' && ofValue > 0 && ofText > 0) return undefined;
    return ofText < ofValue ? asText(text, line) : readLoneCell(text, line);
  });
}

function mapCells(
  table: DataNode,
  read: (text: string, line: number, place: string) => DataNode | undefined,
): DataNode {
  if (table.kind !== 'list') return table;
  const items = table.items.map((row, index) => {
    const record = emptyMap(row.line);
    for (const [name, cell] of row.kind === 'map' ? row.entries : []) {
      const value = read(
        'text' in cell && cell.kind !== 'null' ? cell.text : '',
        row.line,
        `${index}/${name}`,
      );
      if (value) record.entries.set(name, value);
    }
    return record;
  });
  return { ...table, items };
}

function draftOf({ $schema = '' }: Schema): SchemaDraft {
  if ($schema.includes('draft-04')) return '4';
  if (/draft-0[67]/.test($schema)) return '7';
  return $schema.includes('2019-09') ? '2019-09' : '2020-12';
}

function toPlainValue(node: DataNode): unknown {
  if (node.kind === 'list') return node.items.map(toPlainValue);
  if (node.kind === 'map') {
    // With a prototype, every record would seem to have a `constructor`.
    const record = Object.create(null) as Record<string, unknown>;
    for (const [key, value] of node.entries) record[key] = toPlainValue(value);
    return record;
  }
  if (node.kind === 'nonfinite') return Number(node.text.replace('inf', 'Infinity'));
  return node.kind === 'string' || node.kind === 'date' ? node.text : JSON.parse(node.text);
}

function rootCauses(errors: OutputUnit[]): OutputUnit[] {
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

function pathOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'));
}

function locate({ instanceLocation, keyword, error }: OutputUnit, root: DataNode): Problem {
  const path = pathOf(instanceLocation);
  let node = root;
  for (const step of path) {
    if (node.kind === 'map') node = node.entries.get(step) ?? node;
    else if (node.kind === 'list') node = node.items[Number(step)] ?? node;
  }
  const reason =
    keyword === 'false' ? 'The schema does not allow this.' : error.replace(/^Instance/, 'The value');
  return { line: node.line, message: path.length > 0 ? `${path.join('.')}: ${reason}` : reason };
}

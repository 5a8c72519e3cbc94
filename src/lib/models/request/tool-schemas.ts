/**
 * Simplifies tools' schemas. An MCP server may use any JSON Schema, and a provider refuses the whole request if it
 * does not support one.
 */
import { isObject } from '$lib/base/json';
import type { ToolSpec } from '../model';

type Schema = Record<string, unknown>;

interface Arguments {
  properties: Schema;
  required: string[];
  /** The required names of each `anyOf` or `oneOf` branch. */
  choices: string[][];
}

/** What Anthropic takes as an argument's name. */
const NAME = /^[\w.-]{1,64}$/;
const NAMED_SCHEMAS = ['properties', 'patternProperties', '$defs', 'definitions'];
const INNER_SCHEMAS = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'not'];
const ROOT_KEYWORDS = ['description', 'additionalProperties', '$defs', 'definitions'];

const NONE: Arguments = { properties: {}, required: [], choices: [] };

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const distinct = <T>(values: T[]): T[] => [
  ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
];

/**
 * The tool with a plain object for its arguments. What that cannot express moves into the description,
 * and the tool's server still checks a call against the whole schema.
 */
export function portableTool({ name, description, parameters }: ToolSpec): ToolSpec {
  const root = tidied(parameters) as Schema;
  const { properties, required, choices } = argumentsOf(root, root, new Map([['#', NONE]]));
  const entries = Object.entries(properties);
  const odd = entries.filter(([key]) => !NAME.test(key));
  const notes = [
    description,
    choices.length > 1 &&
      `Give one of these sets of arguments: ${choices.map((set) => `(${set.join(', ')})`).join(', ')}.`,
    odd.length > 0 && `It also takes these arguments: ${JSON.stringify(Object.fromEntries(odd))}`,
  ];
  const named = required.filter((key) => NAME.test(key) && Object.hasOwn(properties, key));
  const rest = ROOT_KEYWORDS.filter((key) => key in root && (key !== 'additionalProperties' || !odd.length));
  return {
    name,
    description: notes.filter(Boolean).join('\n'),
    parameters: {
      type: 'object',
      properties: Object.fromEntries(entries.filter(([key]) => NAME.test(key))),
      ...(named.length > 0 && { required: named }),
      ...Object.fromEntries(rest.map((key) => [key, root[key]])),
    },
  };
}

/** Gathers the arguments that a schema names itself, by reference, or in its branches. */
function argumentsOf(schema: unknown, root: Schema, followed: Map<string, Arguments>): Arguments {
  if (!isObject(schema)) return NONE;
  const read = (part: unknown): Arguments => argumentsOf(part, root, followed);
  const reference = typeof schema.$ref === 'string' ? schema.$ref : '#';
  if (!followed.has(reference)) {
    // A reference may lead back to itself.
    followed.set(reference, NONE);
    followed.set(reference, read(resolved(reference, root)));
  }
  const own: Arguments = {
    properties: isObject(schema.properties) ? schema.properties : {},
    required: listOf(schema.required).map(String),
    choices: [],
  };
  const all = [own, followed.get(reference) ?? NONE, ...listOf(schema.allOf).map(read)];
  const any = [...listOf(schema.anyOf), ...listOf(schema.oneOf)].map(read);
  const shared = any[0]?.required.filter((key) => any.every(({ required }) => required.includes(key))) ?? [];

  const alternatives = mergedProperties(any, 'anyOf');
  return {
    properties: mergedProperties([...all, { properties: alternatives }], 'allOf'),
    required: distinct([...all.flatMap(({ required }) => required), ...shared]),
    choices: distinct([...all.flatMap(({ choices }) => choices), ...any.map(({ required }) => required)]),
  };
}

function mergedProperties(parts: Pick<Arguments, 'properties'>[], keyword: 'anyOf' | 'allOf'): Schema {
  const forms = new Map<string, unknown[]>();
  for (const [key, form] of parts.flatMap(({ properties }) => Object.entries(properties)))
    forms.set(key, distinct([...(forms.get(key) ?? []), form]));
  return Object.fromEntries(
    [...forms].map(([key, all]) => [key, all.length > 1 ? { [keyword]: all } : all[0]]),
  );
}

function resolved(reference: string, root: Schema): unknown {
  const path = reference.split('/').slice(1);
  return path.reduce<unknown>((node, key) => (isObject(node) ? node[key] : undefined), root);
}

/** Rewrites what older drafts of JSON Schema allow and providers do not, at any depth. */
function tidied(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(tidied);
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([keyword, value]): [string, unknown][] => {
    if (
      keyword.startsWith('x-') ||
      (/^(required|exclusiveM..imum)$/.test(keyword) && typeof value === 'boolean')
    )
      return [];
    if (NAMED_SCHEMAS.includes(keyword) && isObject(value))
      return [[keyword, Object.fromEntries(Object.entries(value).map(([key, each]) => [key, tidied(each)]))]];
    return [[keyword, INNER_SCHEMAS.includes(keyword) ? tidied(value) : value]];
  });
  const tidy = Object.fromEntries(entries);
  if (Array.isArray(tidy.items)) tidy.items = tidy.items.length ? { anyOf: distinct(tidy.items) } : {};
  if ([tidy.type].flat().includes('array')) tidy.items ??= {};
  return tidy;
}

/** Reads a tool call's arguments. A mistake in their form is repaired where the tool's schema leaves it only one meaning. */
import { messageOf } from '$lib/base/errors';
import { isObject, parseIfJson } from '$lib/base/json';

/** The parts of JSON Schema that say what form a value has. */
interface Schema {
  type?: string | string[];
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

type Fields = Record<string, unknown>;

/** Keys that models put around the whole of their arguments. */
const WRAPPERS = ['arguments', 'parameters', 'input'];
/** The words that tools and models use for a file's name. */
export const FILE_KEYS = ['filename', 'path', 'file_path', 'file'];

/** Throws if the text is not JSON. What cannot be repaired is left for validation to report. */
export function readArguments(json: string, schema: Schema): unknown {
  const input = conform(parseJson(json), { ...schema, type: 'object' });
  const [key = '', ...others] = isObject(input) ? Object.keys(input) : [];
  const isWrapped = WRAPPERS.includes(key) && others.length === 0 && lacksField(schema, key);
  return isWrapped ? conform((input as Fields)[key], schema) : input;
}

function lacksField({ properties = {} }: Schema, key: string): boolean {
  return Object.keys(properties).length > 0 && !Object.hasOwn(properties, key);
}

function parseJson(json: string): unknown {
  try {
    // Some servers send nothing at all for a tool that takes no arguments.
    return JSON.parse(escapeControls(json.trim() || '{}'));
  } catch (error) {
    throw new Error(`The arguments are not valid JSON (${messageOf(error)}). Send the call again.`, {
      cause: error,
    });
  }
}

/** JSON forbids a line end or a tab inside a string, but models write them. */
function escapeControls(json: string): string {
  let inString = false;
  return json.replace(/\\.|["\n\r\t]/g, (token) => {
    if (token === '"') inString = !inString;
    else if (inString && token.length === 1) return JSON.stringify(token).slice(1, -1);
    return token;
  });
}

/** The one schema that a value must fit. An optional value is often declared as a choice between that and null. */
function plainSchema(schema: Schema): Schema {
  const [only, ...others] = (schema.anyOf ?? schema.oneOf ?? []).filter((each) => each?.type !== 'null');
  return only && others.length === 0 ? only : schema;
}

function conform(given: unknown, declared: Schema | undefined): unknown {
  const schema = plainSchema(declared ?? {});
  const [type, ...others] = [schema.type ?? []].flat().filter((each) => each !== 'null');
  if (!type || others.length > 0) return given;
  if (type === 'string') return typeof given === 'string' ? choiceOf(given, schema) : given;
  const value = typeof given === 'string' ? unquote(given) : given;
  if (type === 'object') return isObject(value) ? conformFields(value, schema) : given;
  if (type !== 'array') return typeof value === (type === 'integer' ? 'number' : type) ? value : given;
  const items = Array.isArray(value) ? value : isObject(value) && [value];
  return items ? items.map((item) => conform(item, schema.items)) : given;
}

/** The value that a string spells, however many times it was encoded. */
function unquote(text: string): unknown {
  const bare = text.trim();
  if (/^(true|false)$/i.test(bare)) return bare.toLowerCase() === 'true';
  const value = parseIfJson(escapeControls(bare));
  // A longer number would lose its last digits.
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return text;
  if (typeof value !== 'string') return value;
  return value.length < bare.length ? unquote(value) : text;
}

/** The allowed value that differs from this one only in letter case, or in what stands between its words. */
function choiceOf(text: string, { enum: choices = [] }: Schema): unknown {
  const letters = (each: unknown): string => `${each}`.toLowerCase().replace(/[\s_-]/g, '');
  const matches = choices.filter((choice) => letters(choice) === letters(text));
  return matches.length === 1 ? matches[0] : text;
}

/** A list of one item may be written as that item's fields: `{ old_text, new_text }` for `{ edits: [{ old_text, new_text }] }`. */
function withListsRestored(given: Fields, properties: Record<string, Schema>): Fields {
  const isStray = (key: string): boolean => key in given && !(key in properties);
  const [name, list] =
    Object.entries(properties).find(
      ([key, each]) => !(key in given) && each?.items?.required?.length && each.items.required.every(isStray),
    ) ?? [];
  if (!name) return given;
  const fields = Object.entries(given);
  const isOfItem = ([key]: [string, unknown]): boolean =>
    isStray(key) && key in (list?.items?.properties ?? {});
  const others = fields.filter((field) => !isOfItem(field));
  return Object.fromEntries([...others, [name, [Object.fromEntries(fields.filter(isOfItem))]]]) as Fields;
}

/** Gives a file's name under the key that the tool requires, if the model used another word for it. */
function withFileKey(given: Fields, { properties = {}, required = [] }: Schema): Fields {
  const wanted = required.find((key) => FILE_KEYS.includes(key) && !(key in given));
  const [used, ...others] = FILE_KEYS.filter((key) => key in given && !(key in properties));
  if (!wanted || !used || others.length > 0) return given;
  const { [used]: name, ...rest } = given;
  return { ...rest, [wanted]: name };
}

function conformFields(given: Fields, schema: Schema): Fields {
  const { properties = {} } = schema;
  const fields = Object.entries(withListsRestored(withFileKey(given, schema), properties)).map(
    ([key, value]) => [key, conform(value, properties[key])],
  );
  return Object.fromEntries(fields) as Fields;
}

/** Checks REST requests and answers against GitHub's published description, from `@octokit/openapi`. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Validator, type Schema } from '@cfworker/json-schema';

interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
  'x-multi-segment'?: boolean;
}
type Body = { required?: boolean; content?: Record<string, { schema: Schema }> };
interface Described {
  operationId: string;
  parameters?: Parameter[];
  requestBody?: Body;
  responses: Record<string, Body>;
}
type Description = { paths: Record<string, Record<string, Described>> };

export interface Call {
  /** Such as git/get-tree. */
  operation: string;
  /** From the path and the query. */
  parameters: Record<string, string>;
  described: Described;
}

/** A request or an answer that GitHub's schemas do not allow. */
export class Violation extends Error {}

const FILLERS: Record<string, unknown> = { integer: 1, number: 1, boolean: false, array: [], string: 'x' };
const FORMATS: Record<string, string> = {
  uri: 'https://example.com/',
  'uri-template': 'https://example.com/',
  'date-time': '2020-01-01T00:00:00Z',
};

let loaded: Description | undefined;

/** The package's index would load all ten of its descriptions, which are 400 MB. */
function description(): Description {
  const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
  return (loaded ??= JSON.parse(readFileSync(file, 'utf8')) as Description);
}

/** Finds the operation that a request is, and throws unless its parameters and body are as described. */
export function checkRequest(method: string, path: string, query: URLSearchParams, body: unknown): Call {
  const call = findCall(method.toLowerCase(), path);
  if (!call) throw new Violation(`GitHub has no ${method} ${path}`);
  const { operation, described } = call;
  const parameters = (described.parameters ?? []).map(follow);
  for (const [name, value] of query) {
    if (!parameters.some((one) => one.in === 'query' && one.name === name))
      throw new Violation(`${operation} has no parameter ${name}`);
    call.parameters[name] = value;
  }
  for (const { name, required, schema } of parameters) {
    const value = call.parameters[name];
    if (value === undefined && required) throw new Violation(`${operation} needs the parameter ${name}`);
    if (value !== undefined)
      check(`${operation} ${name}`, schema, follow(schema).type === 'integer' ? Number(value) : value);
  }
  const schema = described.requestBody?.content?.['application/json']?.schema;
  if (body !== undefined && !schema) throw new Violation(`${operation} takes no body`);
  if (schema && (body !== undefined || described.requestBody?.required))
    check(operation, schema, body ?? null);
  return call;
}

/** Adds the required fields that the test server has no use for, and checks the whole. */
export function completeAnswer({ operation, described }: Call, status: number, body: unknown): unknown {
  const response = described.responses[status];
  // The description leaves out many refusals, such as 401.
  if (!response && status >= 400) return body;
  const schema = response && follow(response).content?.['application/json']?.schema;
  if (!schema) throw new Violation(`${operation} does not answer ${status}`);
  const whole = complete(schema, body);
  check(`The answer ${status} of ${operation}`, schema, whole);
  return whole;
}

function findCall(method: string, path: string): Call | undefined {
  const calls: Call[] = [];
  for (const [template, { [method]: described }] of Object.entries(description().paths)) {
    if (!described || template.split('/')[1] !== path.split('/')[1]) continue;
    const spansSlashes = (name: string) =>
      described.parameters?.map(follow).some((one) => one.name === name && one['x-multi-segment']);
    const names: string[] = [];
    const pattern = template.replaceAll('.', '\\.').replace(/\{(.+?)\}/g, (_, name: string) => {
      names.push(name);
      return spansSlashes(name) ? '(.+)' : '([^/]+)';
    });
    const values = new RegExp(`^${pattern}$`).exec(path)?.slice(1).map(decodeURIComponent);
    if (!values) continue;
    const parameters = Object.fromEntries(names.map((name, index) => [name, values[index] ?? '']));
    calls.push({ operation: described.operationId, parameters, described });
  }
  // Of two templates that match, the one that spells out more of the path is meant.
  const free = ({ parameters }: Call) => Object.values(parameters).join('').length;
  return calls.sort((a, b) => free(a) - free(b))[0];
}

function follow<T extends object>(value: T): T {
  if (!('$ref' in value)) return value;
  const keys = String(value.$ref).split('/').slice(1);
  return follow(
    keys.reduce<unknown>((node, key) => (node as Record<string, unknown>)[key], description()) as T,
  );
}

const validators = new WeakMap<Schema, Validator>();

function check(what: string, schema: Schema, value: unknown): void {
  const validator = validators.get(schema) ?? new Validator(strict(schema), '4');
  validators.set(schema, validator);
  const error = validator.validate(value).errors.at(-1);
  if (error) throw new Violation(`${what}: ${error.instanceLocation}: ${error.error}`);
}

/** Makes JSON Schema of OpenAPI 3.0. It also refuses unlisted fields, which GitHub would silently ignore. */
function strict(given: Schema): Schema {
  const {
    properties,
    items,
    oneOf,
    anyOf,
    allOf,
    nullable,
    type,
    required,
    format,
    minLength,
    enum: choices,
    additionalProperties,
  } = follow(given);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, strict(field as Schema)]);
  const schema: Schema = {
    type,
    required,
    format,
    minLength,
    enum: choices,
    ...(properties && {
      properties: Object.fromEntries(fields) as Schema['properties'],
      additionalProperties: Boolean(additionalProperties),
    }),
    items: items && strict(items as Schema),
    anyOf: (oneOf ?? anyOf ?? allOf)?.map(strict),
  };
  const defined = JSON.parse(JSON.stringify(schema)) as Schema;
  return nullable ? { anyOf: [{ type: 'null' }, defined] } : defined;
}

function complete(given: Schema, value: unknown): unknown {
  const schema = follow(given);
  if (Array.isArray(value)) return value.map((item) => complete(schema.items as Schema, item));
  if (value === null || (value === undefined && schema.nullable)) return null;
  if (!schema.properties)
    return value ?? schema.enum?.[0] ?? FORMATS[schema.format ?? ''] ?? FILLERS[String(schema.type)] ?? {};
  const fields = { ...(value as Record<string, unknown> | undefined) };
  for (const [name, field] of Object.entries(schema.properties))
    if (name in fields || schema.required?.includes(name))
      fields[name] = complete(field as Schema, fields[name]);
  return fields;
}

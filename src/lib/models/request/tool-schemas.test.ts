import { expect, test } from 'vitest';
import { portableTool } from './tool-schemas';

const TEXT = { type: 'string' };
const fit = (parameters: Record<string, unknown>) =>
  portableTool({ name: 'find', description: 'Finds.', parameters });

test('a plain schema stays as it is', () => {
  const properties = {
    items: { type: 'array', items: TEXT },
    'x-id': { ...TEXT, default: { required: true } },
  };
  const parameters = { type: 'object', properties, required: ['items'], additionalProperties: false };
  expect(fit(parameters)).toEqual({ name: 'find', description: 'Finds.', parameters });
});

test('a choice at the root keeps every argument, and is told in words', () => {
  const { description, parameters } = fit({
    $defs: { byId: { properties: { by: { const: 'id' }, id: TEXT }, required: ['by', 'id'] } },
    allOf: [{ properties: { scope: TEXT }, required: ['scope'] }, { $ref: '#' }],
    oneOf: [
      { $ref: '#/$defs/byId' },
      { properties: { by: { const: 'name' }, name: TEXT }, required: ['by', 'name'] },
    ],
  });
  expect(parameters.properties).toEqual({
    scope: TEXT,
    by: { anyOf: [{ const: 'id' }, { const: 'name' }] },
    id: TEXT,
    name: TEXT,
  });
  expect(parameters.required).toEqual(['scope', 'by']);
  expect(description).toBe('Finds.\nGive one of these sets of arguments: (by, id), (by, name).');
});

test('an argument with a name that providers refuse moves into the description', () => {
  expect(fit({ properties: { $filter: TEXT }, required: ['$filter'], additionalProperties: false })).toEqual({
    name: 'find',
    description: 'Finds.\nIt also takes these arguments: {"$filter":{"type":"string"}}',
    parameters: { type: 'object', properties: {} },
  });
});

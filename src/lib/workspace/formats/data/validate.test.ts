import { expect, test } from 'vitest';
import { validate } from './validate';

const json = (value) => ({ text: JSON.stringify(value), format: 'json' });
const person = {
  type: 'object',
  required: ['name'],
  additionalProperties: false,
  properties: { name: { type: 'string' }, age: { type: 'integer', minimum: 0 } },
};
const people = { type: 'array', items: person };
const schema = json({ properties: { people } });

test.each([
  ['json', '{"people": [\n{"name": "Ada",\n"age": -1},\n{"age": 3}]}', [3, 4]],
  ['yaml', 'people:\n  - name: Ada\n    age: -1\n  - age: 3', [3, 4]],
  ['toml', '[[people]]\nname = "Ada"\nage = -1\n\n[[people]]\nage = 3', [3, 5]],
])('each fault in %s is reported once, on its line', async (format, text, lines) => {
  expect(await validate({ text, format }, schema)).toEqual([
    { line: lines[0], message: 'people.0.age: -1 is less than 0.' },
    { line: lines[1], message: 'people.1: The value does not have required property "name".' },
  ]);
});

test('rows of a table are records', async () => {
  const problems = await validate({ text: 'name,age\nAda,3\n\nBo,-1', format: 'csv' }, json(people));
  expect(problems.map(({ line }) => line)).toEqual([4]);
});

test('an unknown key is marked, whatever its name', async () => {
  expect(await validate({ text: 'name: Ada\na/b é: 1', format: 'yaml' }, json(person))).toEqual([
    { line: 2, message: 'a/b é: The schema does not allow this.' },
  ]);
});

test('failed alternatives are one problem', async () => {
  expect(await validate(json(true), json({ anyOf: [{ type: 'string' }, { type: 'number' }] }))).toHaveLength(
    1,
  );
});

test('valid data has no problems, and bad syntax is one', async () => {
  expect(await validate(json({ name: 'Ada' }), json(person))).toEqual([]);
  expect(await validate({ text: '{\n"a" 1}', format: 'json' }, schema)).toMatchObject([{ line: 2 }]);
});

test('a schema that names another by address is refused', async () => {
  await expect(validate(json({}), json({ $ref: 'other.json' }))).rejects.toThrow('The schema cannot be used');
});

test.each([
  ['name,age\nA,30\nB,41\nC,old\nD,22', [4]],
  ['name,age\n1984,30\ntrue,\n007,2.5', [4]],
])('each cell of %j is read as the type that the schema wants', async (text, lines) => {
  const problems = await validate({ text, format: 'csv' }, json(people));
  expect(problems.map(({ line }) => line)).toEqual(lines);
});

test('selected rows are checked under their header', async () => {
  const text = 'name,age\nAnn,-1\nBob,41\nCy,-2\n';
  const range = { from: text.indexOf('Bob'), to: text.length };
  expect(await validate({ text, format: 'csv', range }, json(people))).toEqual([
    { line: 4, message: '1.age: -2 is less than 0.' },
  ]);
});

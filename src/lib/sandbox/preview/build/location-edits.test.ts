import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { expect, test } from 'vitest';
import { LOCATION } from '../location-name';
import { applyEdits } from './edits';
import { locationEdits } from './location-edits';

function run(code: string, { hasStandIn = true } = {}) {
  const [location, standIn] = [{ href: 'real' }, { href: 'stand-in' }];
  const globals = { location, window: { location }, document: { location } };
  const find = hasStandIn ? (value: unknown) => (value === location ? standIn : undefined) : undefined;
  const edited = applyEdits(code, locationEdits(parse(code, { ecmaVersion: 'latest' })));
  return { result: runInNewContext(edited, { ...globals, [LOCATION]: find }), standIn };
}

test.each([
  'location.href',
  'const a = 1\nwindow.location.href',
  'document.location.href',
  'const { href } = window.location; href',
])('%j reads the stand-in where there is one', (code) => {
  expect(run(code).result).toBe('stand-in');
  expect(run(code, { hasStandIn: false }).result).toBe('real');
});

test.each(['location.href = "b.html"', 'window.location = "b.html"', 'location = "b.html"'])(
  '%s sets the stand-in',
  (code) => {
    expect(run(code).standIn.href).toBe('b.html');
  },
);

test.each([
  '((location) => location.replace("a", "u"))("Rahr")',
  '((location) => location.pathname)({ pathname: "Ruhr" })',
  '((location) => ((location = "Ruhr"), location))()',
  '(() => { let { location } = {}; location = "Ruhr"; return location })()',
  'const self = {}; self.location = "Ruhr"; const town = self.location; town',
])('%s keeps its meaning', (code) => {
  expect(run(code).result).toBe('Ruhr');
});

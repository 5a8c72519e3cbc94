import { expect, test } from 'vitest';
import feature from './agent';
import { readActions, readWidth } from './arguments';

function read(given: object) {
  const { actions = [], width } = feature.tools[0].parse(JSON.stringify({ path: 'a.html', ...given }));
  return { actions: readActions(actions), width: readWidth(width) };
}

const click = { action: 'click', target: 'Add' };
const fill = { action: 'fill', target: 'Name', value: '7' };
const press = { action: 'press', value: 'Enter' };

test.each([
  [click, click],
  [{ type: 'Click', text: 'Add' }, click],
  [{ action: 'click', value: 'Add', target: null }, click],
  [{ click: 'Add' }, click],
  [{ click: { text: 'Add' } }, click],
  ['click "Add"', click],
  [{ action: 'type', label: 'Name', text: '7' }, fill],
  [{ type: 'fill', text: 'Name', value: 7 }, fill],
  [{ fill: 'Name', value: '7' }, fill],
  [{ fill: { label: 'Name', value: '7' } }, fill],
  [{ fill: { Name: 7 } }, fill],
  ['fill Name with "7"', fill],
  [
    { ...fill, value: '' },
    { ...fill, value: '' },
  ],
  [
    { action: 'uncheck', target: 'Name' },
    { ...fill, value: 'false' },
  ],
  [{ action: 'press', key: 'Enter' }, press],
  [{ action: 'press', target: 'Enter' }, press],
  [
    { press: 'Enter', label: 'Name' },
    { ...press, target: 'Name' },
  ],
  ['press: Enter', press],
  [{ wait: 250 }, { action: 'wait', ms: 250 }],
  [
    { action: 'wait', seconds: 2 },
    { action: 'wait', ms: 2000 },
  ],
])('%j is read, in a list, alone and as a string of JSON', (given, meant) => {
  for (const actions of [[given], given, JSON.stringify([given])])
    expect(read({ actions }).actions).toEqual([meant]);
});

test.each([
  [undefined, 1280],
  ['390px', 390],
  ['phone', 390],
  [767.6, 768],
])('the width %j is %i', (width, meant) => expect(read({ width }).width).toBe(meant));

test.each([
  [{ actions: [{ action: 'drag', target: 'Card' }] }, '"click"|"fill"|"press"|"wait"'],
  [
    { actions: [click, { action: 'fill', target: 'Name' }] },
    'Action 2 is incomplete. Write it as {"action":"fill"',
  ],
  [{ actions: Array(41).fill(click) }, 'at most 40 actions'],
  [{ width: 20_000 }, 'from 240 to 2560'],
])('a call that has no clear meaning is told how to correct itself', (given, message) => {
  expect(() => read(given)).toThrow(message);
});

import { expect, it } from 'vitest';
import { outgrows } from './weigh';

const LIMIT = 2 ** 20;
const many = <Item>(count: number, item: (n: number) => Item) =>
  Array.from({ length: count }, (_, n) => item(n));
const row = () => new Array<number>(1000).fill(0.5);
const pool = many(50, row);
const text = many(2000, (n) => n).join();
const bytes = new Uint8Array(8000);

it.each([
  ['rows', many(200, row)],
  ['buffers', new Set(many(200, () => new Uint8Array(8000)))],
  ['records with a row', new Map(many(200, (n) => [n, { kind: 'same', row: row() }]))],
  ['texts', many(200, (n) => many(2000, (at) => at + n * 2000).join())],
  ['small records', many(60_000, (n) => ({ n }))],
])('finds that %s outgrow the limit', (_, collection) => {
  expect(outgrows(collection, LIMIT)).toBe(true);
});

it.each([
  ['a few rows', many(100, row)],
  ['shared rows', many(5000, (n) => pool[n % pool.length])],
  ['records that share a row', many(5000, (n) => ({ n, row: pool[0] }))],
  ['one text many times', many(5000, () => 'x'.repeat(5000))],
  ['slices of one text', many(2000, (n) => text.slice(n))],
  ['records with such slices', many(2000, (n) => ({ n, suffix: text.slice(n) }))],
  ['views of one buffer', many(2000, (n) => bytes.subarray(n))],
  ['a sparse array', Object.assign([], { 1e9: 1 })],
])('does not count more than there is in %s', (_, collection) => {
  expect(outgrows(collection, LIMIT)).toBe(false);
});

/** Lays a file's hunks out as rows. */
import type { Block, Hunk } from '$lib/workspace/checkout/diff/hunks';

/** Old lines, from the first up to the one after the last. */
export type Range = [from: number, to: number];

/** An unchanged line, or a changed one with its block. Side by side, a row can hold a removed line and an added one. */
export interface LineRow {
  kind: 'line';
  old?: number;
  now?: number;
  block?: Block;
}

/** It stands for unchanged lines that are hidden, or begins a hunk, or both. */
export interface BarRow {
  kind: 'bar';
  hidden?: Range;
  hunk?: Hunk;
}

export type Row = LineRow | BarRow;

export function rowsOf(hunks: Hunk[], oldLength: number, revealed: Range[], sideBySide: boolean): Row[] {
  const shown = new Uint8Array(oldLength);
  for (const [from, to] of revealed) shown.fill(1, from, to);
  const rows: Row[] = [];
  let [old, now] = [0, 0];
  const addUnchanged = (end: number): void => {
    while (old < end) rows.push({ kind: 'line', old: old++, now: now++ });
  };
  const addGap = (end: number): void => {
    while (old < end) {
      const from = old;
      for (; old < end && !shown[old]; old++) now++;
      if (old > from) rows.push({ kind: 'bar', hidden: [from, old] });
      else addUnchanged(old + 1);
    }
  };
  const addBlock = (block: Block): void => {
    while (old < block.oldEnd || now < block.newEnd) {
      const row: LineRow = { kind: 'line', block };
      if (old < block.oldEnd) row.old = old++;
      if (now < block.newEnd && (sideBySide || row.old === undefined)) row.now = now++;
      rows.push(row);
    }
  };

  for (const hunk of hunks) {
    addGap(hunk.oldStart);
    const last = rows.at(-1);
    if (last?.kind === 'bar') last.hunk = hunk;
    else rows.push({ kind: 'bar', hunk });
    for (const block of hunk.blocks) {
      addUnchanged(block.oldStart);
      addBlock(block);
    }
    addUnchanged(hunk.oldEnd);
  }
  addGap(oldLength);
  return rows;
}

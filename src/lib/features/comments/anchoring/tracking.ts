/** Follows a passage through edits by the identity of its characters, which Yjs keeps in a file's canvas. */
import * as Y from 'yjs';
import { fromBase64, toBase64 } from '$lib/base/bytes';
import type { Range } from './context';

/** The passage's first and last characters, and the canvas's state vector when they were noted, all in base64. */
export interface Positions {
  first: string;
  last: string;
  state: string;
}

/** Where the passage's ends are now. The range is empty if all of it has been deleted. */
export interface Tracked extends Range {
  /** Whether its first character is still there, and its last. */
  keeps: { first: boolean; last: boolean };
  /** Whether the character at an offset was written after the positions were noted. */
  isNew(at: number): boolean;
}

export function positionsOf(text: Y.Text, { from, to }: Range): Positions {
  const encode = (at: number, side: number): string =>
    toBase64(Y.encodeRelativePosition(Y.createRelativePositionFromTypeIndex(text, at, side)));
  const state = toBase64(Y.encodeStateVector(text.doc as Y.Doc));
  return { first: encode(from, 0), last: encode(to, -1), state };
}

/** Undefined if the canvas lacks those characters, as when they have yet to arrive from another device. */
export function track(text: Y.Text, { first, last, state }: Positions): Tracked | undefined {
  const doc = text.doc as Y.Doc;
  const [start, end] = [first, last].map((encoded) => {
    const position = Y.decodeRelativePosition(fromBase64(encoded));
    const at = Y.createAbsolutePositionFromRelativePosition(position, doc)?.index;
    if (at === undefined || !position.item) return undefined;
    return { at, isKept: !Y.getItem(doc.store, position.item).deleted };
  });
  if (!start || !end) return undefined;
  const clocks = Y.decodeStateVector(fromBase64(state));
  const isNew = (at: number): boolean => {
    const { item } = Y.createRelativePositionFromTypeIndex(text, at);
    return !!item && item.clock >= (clocks.get(item.client) ?? 0);
  };
  const keeps = { first: start.isKept, last: end.isKept };
  return { from: start.at, to: Math.max(start.at, end.at), keeps, isNew };
}

/** Whether the canvas has yet to receive changes that it had where the positions were noted. */
export function isBehind(text: Y.Text, { state }: Positions): boolean {
  const { store } = text.doc as Y.Doc;
  return [...Y.decodeStateVector(fromBase64(state))].some(
    ([client, clock]) => Y.getState(store, client) < clock,
  );
}

/** Follows a passage through a file's revisions, for a place whose positions are in a canvas that the file does not have. */
import * as Y from 'yjs';
import { findChanges } from '$lib/workspace/merging/find-changes';
import { Canvas } from '$lib/workspace/revisions/canvas';
import type { Place } from './anchor';
import { CanvasAnchors, findPassage } from './canvas-anchors';
import type { Range } from './context';

/**
 * Finds each passage in the newest of `texts` that has it, and makes the edits since then in a scratch canvas. `texts`
 * are versions of one text with LF line ends, oldest first. Returns the ranges in the last of them.
 */
export async function replay(
  passages: Place[][],
  texts: string[],
  prose: boolean,
): Promise<(Range | undefined)[]> {
  const starts = passages.map((places) => texts.findLastIndex((text) => findPassage(text, places)));
  const canvas = new Canvas('scratch', new Y.Doc());
  const followed = new Map<number, [latest: Place, first: Place]>();
  let ranges: (Range | undefined)[] = [];
  for (const [version, text] of texts.entries()) {
    if (followed.size === 0 && !starts.includes(version)) continue;
    canvas.apply(followed.size > 0 ? await findChanges(canvas.content, text, prose) : [], text);
    const anchors = new CanvasAnchors('', canvas);
    ranges = passages.map((places, passage) => {
      const own = followed.get(passage);
      const range = own ? anchors.find(own) : starts[passage] === version ? anchors.find(places) : undefined;
      if (own) own[0] = anchors.renew(own[0], range) ?? own[0];
      else if (range) followed.set(passage, [anchors.place(range), anchors.place(range)]);
      return range;
    });
  }
  return ranges;
}

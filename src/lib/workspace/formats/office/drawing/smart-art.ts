import type { Part } from '../package';
import { labelled, listPrefix } from '../text/blocks';
import { child, children, descendants, integerOf } from '../xml';
import type { Media } from './media';
import { related } from './source';
import { writeLine } from './text';

const MAX_INDENT = 12;

/** Writes SmartArt as the outline that Office shows in its text pane, followed by its pictures. */
export function writeSmartArt(part: Part, media: Media): string {
  const model = part.root;
  const points = children(child(model, 'ptLst'), 'pt').filter(({ attributes }) => attributes.type !== 'pres');
  const unwritten = new Map(points.map((point) => [point.attributes.modelId, point]));
  const connections = children(child(model, 'cxnLst'), 'cxn')
    .map(({ attributes }) => attributes)
    .filter(({ type = 'parOf' }) => type === 'parOf')
    .sort((a, b) => (integerOf(a.srcOrd) ?? 0) - (integerOf(b.srcOrd) ?? 0));
  const below = new Map<string | undefined, (string | undefined)[]>();
  for (const { srcId, destId, parTransId, sibTransId } of connections) {
    if (!below.has(srcId)) below.set(srcId, []);
    // The lines that lead to a point and on to the next can have text too.
    below.get(srcId)?.push(parTransId, destId, sibTransId);
  }

  // The top of the outline comes first, and after it any point that nothing leads to.
  const tops = [...points.filter(({ attributes }) => attributes.type === 'doc'), ...points];
  const stack = tops.map(({ attributes }) => ({ id: attributes.modelId, depth: 0 })).reverse();
  const lines: string[] = [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const point = unwritten.get(next.id);
    if (!point) continue;
    unwritten.delete(next.id);
    const text = writeLine(child(point, 't'), part);
    if (text) lines.push(listPrefix(Math.min(next.depth, MAX_INDENT), '-') + text);
    for (const id of below.get(next.id)?.toReversed() ?? [])
      stack.push({ id, depth: next.depth + (text ? 1 : 0) });
  }
  const pictures = descendants(model, 'blip').map((blip) =>
    media.picture(related(part, blip, 'r:embed'), ''),
  );
  return labelled('SmartArt', [...lines, ...new Set(pictures)].join('\n'));
}

import { isSame } from '$lib/store/records/versions';
import type { Canvas } from '$lib/workspace/revisions/canvas';
import { describe, type Place } from './anchor';
import type { Range } from './context';
import { findEdited, findUnchanged } from './locate';
import { isBehind, positionsOf, track, type Tracked } from './tracking';

/** Places and finds passages in the text that a canvas has now. */
export class CanvasAnchors {
  readonly text: string;
  readonly #id: string;

  constructor(
    volume: string,
    private readonly canvas: Canvas,
  ) {
    this.text = canvas.text.toJSON();
    this.#id = `${volume}/${canvas.id}`;
  }

  place(range: Range): Place {
    const positions = positionsOf(this.canvas.text, range);
    return { anchor: describe(this.text, range), canvas: this.#id, positions };
  }

  find(places: Place[]): Range | undefined {
    return findPassage(this.text, places, (place) => this.#track(place));
  }

  /** Whether a passage stood on the lines of this range before it was deleted. */
  stoodAt(place: Place, { from, to }: Range): boolean {
    const at = this.#track(place)?.from;
    if (at === undefined) return false;
    return !(at < from ? this.text.slice(at, from) : this.text.slice(to, at)).includes('\n');
  }

  /** Whether a place's positions are in this canvas. Those of a copied file, or from before a new canvas, are not. */
  owns({ canvas }: Place): boolean {
    return canvas === this.#id;
  }

  /** A new place for a passage that was found at `range` or not at all, if the old one no longer describes it. */
  renew(old: Place, range: Range | undefined): Place | undefined {
    // The place can arrive from another tab or device before the text that it describes.
    if (this.owns(old) && isBehind(this.canvas.text, old.positions)) return undefined;
    const place: Place = range ? this.place(range) : { ...old, anchor: { ...old.anchor, lost: true } };
    const gist = ({ anchor, canvas, positions }: Place): unknown => [
      anchor,
      canvas,
      positions.first,
      positions.last,
    ];
    return isSame(gist(old), gist(place)) ? undefined : place;
  }

  #track(place: Place): Tracked | undefined {
    return this.owns(place) ? track(this.canvas.text, place.positions) : undefined;
  }
}

/** `places` are the passage's latest place and its first one. Without `trackOf`, only their anchors count. */
export function findPassage(
  text: string,
  places: Place[],
  trackOf?: (place: Place) => Tracked | undefined,
): Range | undefined {
  const [latest, first] = places;
  if (!latest) return undefined;
  const tracked = trackOf?.(latest);
  const found =
    findUnchanged(text, latest.anchor, tracked) ?? (tracked && findEdited(text, latest.anchor, tracked));
  if (!first || (found && first.anchor.hash === latest.anchor.hash)) return found && plain(found);
  // The first wording can come back around what was left of it, or in its place, as by Undo or Restore.
  const restored = findUnchanged(text, { ...first.anchor, lost: true }, trackOf?.(first));
  const range =
    restored && (!found || (restored.from <= found.from && restored.to >= found.to)) ? restored : found;
  return range && plain(range);
}

function plain({ from, to }: Range): Range {
  return { from, to };
}

/**
 * The editor draws a line only just before it scrolls into view, which is too late to read a picture and learn its
 * height. The pictures of the pages around the screen are therefore loaded ahead.
 */
import { syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import { ViewPlugin, type EditorView, type ViewUpdate } from '@codemirror/view';
import { dataUrl } from '$lib/base/data-url';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { filePath, isDataImage } from '$lib/markdown/addresses';
import { resolveLink } from '$lib/ui/preview/markdown-host';
import { fileAt } from '$lib/workspace/files/lookup';
import { addressOf } from '../../syntax/links';
import { formattedFile, hostOf } from './file';

/** How many characters are searched on each side of the screen, and how many pictures are taken from each. */
const REACH = 10_000;
const MAX_PICTURES = 8;

/** What tells a picture's bytes from others. A remote picture or a missing file has nothing. */
export function versionOf(state: EditorState, address: string): string | undefined {
  if (isDataImage(address)) return address;
  const { workspace, path: from } = state.facet(formattedFile);
  const path = filePath(address);
  return path && fileAt(workspace, resolveLink(path, from))?.revision.hash;
}

function addressesIn(state: EditorState, from: number, to: number): string[] {
  const addresses: string[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter: (ref) => void (ref.name === 'Image' && addresses.push(addressOf(state, ref.node) ?? '')),
  });
  return addresses;
}

function load(state: EditorState, address: string): HTMLImageElement {
  const image = new Image();
  const path = filePath(address);
  if (!path) return Object.assign(image, { src: address });
  // A picture that cannot be read says so when it is drawn.
  hostOf(state)
    .readFile?.(path)
    .then(async (file) => file && (image.src = await dataUrl(file, mediaTypeOf(path))))
    .catch(() => undefined);
  return image;
}

class PicturesAhead {
  /** By their versions. While an element holds a picture, the browser shows it in another with no wait. */
  #images = new Map<string, HTMLImageElement>();
  #earlier = new Map<string, HTMLImageElement>();

  update({ view, state, startState, docChanged, viewportMoved }: ViewUpdate): void {
    if (!docChanged && (viewportMoved || syntaxTree(state) !== syntaxTree(startState))) this.#look(view);
  }

  /** The `src` of a picture that has been loaded. */
  sourceOf(version: string): string | undefined {
    const image = this.#images.get(version) ?? this.#earlier.get(version);
    return image?.naturalWidth ? image.src : undefined;
  }

  #look({ state, viewport: { from, to } }: EditorView): void {
    const addresses = [
      ...addressesIn(state, from - REACH, from).slice(-MAX_PICTURES),
      ...addressesIn(state, to, to + REACH).slice(0, MAX_PICTURES),
    ];
    [this.#earlier, this.#images] = [this.#images, new Map()];
    for (const address of addresses) {
      const version = versionOf(state, address);
      if (version && !this.#images.has(version))
        this.#images.set(version, this.#earlier.get(version) ?? load(state, address));
    }
  }
}

export const picturesAhead = ViewPlugin.fromClass(PicturesAhead);

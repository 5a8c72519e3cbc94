import { getContext, setContext } from 'svelte';
import type { OpenFile } from './open-file.svelte';

const KEY = Symbol('previewed file');

/** Lets the viewer inside a component work with the canvas. Call it while the component initialises. */
export function setPreviewedFile(open: OpenFile): void {
  setContext(KEY, open);
}

/** The open file that a viewer shows. There is none outside the canvas, or for an earlier revision. */
export function getPreviewedFile(): OpenFile | undefined {
  return getContext(KEY);
}

import { createSubscriber } from 'svelte/reactivity';
import type { Canvas } from '$lib/workspace/revisions/canvas';

/** Returns a getter for a canvas's text, with the editor's line ends. An effect that calls it runs again at every change. */
export function liveText(canvas: Canvas): () => string {
  const subscribe = createSubscriber((update) => {
    canvas.text.observe(update);
    return () => canvas.text.unobserve(update);
  });
  return () => {
    subscribe();
    return canvas.text.toJSON();
  };
}

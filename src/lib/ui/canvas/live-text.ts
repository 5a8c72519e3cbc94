import { createSubscriber } from 'svelte/reactivity';
import type { Canvas } from '$lib/workspace/revisions/canvas';

/** A function that gives a canvas's content, and makes the effect that calls it follow every change. */
export function liveText(canvas: Canvas): () => string {
  const subscribe = createSubscriber((update) => {
    canvas.text.observe(update);
    return () => canvas.text.unobserve(update);
  });
  return () => {
    subscribe();
    return canvas.content;
  };
}

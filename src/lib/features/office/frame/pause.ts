import { nextTask } from '$lib/base/async';

const SLICE_MS = 25;

let sliceStart = 0;

/** Await it between the steps of a long job. Now and then it lets the browser paint and handle input. */
export async function pause(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await nextTask();
  sliceStart = performance.now();
}

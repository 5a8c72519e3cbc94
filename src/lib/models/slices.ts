import { nextTask } from '$lib/domain/async';

const SLICE_BYTES = 32_768;

/**
 * Passes a body on in slices, with a pause for the page after each slice's worth. The SDKs copy all that is
 * unread for each event, and would read a reply that arrives in one burst in one long task.
 */
export function inSlices(body: ReadableStream<Uint8Array>, onData: () => void): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  let unread: Uint8Array = new Uint8Array();
  let sincePause = 0;
  return new ReadableStream<Uint8Array>(
    {
      async pull(output) {
        if (sincePause >= SLICE_BYTES) {
          await nextTask();
          sincePause = 0;
        }
        if (unread.length === 0) {
          const { value } = await reader.read();
          if (!value) return output.close();
          onData();
          unread = value;
        }
        const slice = unread.subarray(0, SLICE_BYTES);
        unread = unread.subarray(slice.length);
        sincePause += slice.length;
        output.enqueue(slice);
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

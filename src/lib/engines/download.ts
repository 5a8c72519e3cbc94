/** A file could not be had from the app's host. The message is the cause, worded to follow a colon. */
export class DownloadError extends Error {}

const UNREACHABLE = 'Easel’s server cannot be reached. Go online, then try again.';
const INTERRUPTED = 'the connection broke off. Try again.';
const GONE = 'Easel’s server no longer has the files of this version. Reload to update Easel.';

/** Fetches one of the app's own files. It rejects with a `DownloadError`, also if the host answers with something else. */
export async function fetchAppFile(address: string, signal?: AbortSignal): Promise<Response> {
  // The browser's own cache may hold a wrong answer from an earlier try.
  const response = await fetch(address, { signal, cache: 'no-cache' }).catch(() => {
    throw new DownloadError(UNREACHABLE);
  });
  // Hosts of single-page apps answer for a missing file with their start page.
  const isStartPage =
    response.headers.get('content-type')?.startsWith('text/html') && !address.endsWith('.html');
  if (response.ok && !isStartPage) return response;
  await response.body?.cancel();
  const isMissing = response.ok || response.status === 404;
  throw new DownloadError(isMissing ? GONE : `Easel’s server answered with status ${response.status}.`);
}

/** Streams a file into a cache, and reports its bytes as they arrive. Any error but a `DownloadError` is the storage's. */
export async function download(
  address: string,
  cache: Cache,
  onBytes: (added: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const response = await fetchAppFile(address, signal);
  const reader = (response.body ?? new Blob().stream()).getReader();
  let interrupted = false;
  const counted = new ReadableStream<Uint8Array>({
    async pull(output) {
      const next = await reader.read().catch((error: unknown) => {
        interrupted = true;
        throw error;
      });
      if (next.done) return output.close();
      onBytes(next.value.length);
      output.enqueue(next.value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  // The body is decoded by now, and must match every later request for its address.
  const headers = new Headers(response.headers);
  for (const name of ['content-encoding', 'content-length', 'vary']) headers.delete(name);
  await cache.put(address, new Response(counted, { headers })).catch((error: unknown) => {
    throw interrupted ? new DownloadError(INTERRUPTED) : error;
  });
}

import { messageOf, TemporaryError } from '$lib/base/errors';

/** Whether a viewer may work at another try. It will not if the fault is in the file, such as a password. */
export function canRetry(error: unknown): boolean {
  // A failed `fetch` or `import` throws a TypeError. One that is only a cause may come from parsing a damaged file.
  return error instanceof TypeError || isTemporary(error);
}

function isTemporary(error: unknown): boolean {
  return error instanceof TemporaryError || (error instanceof Error && isTemporary(error.cause));
}

/** Throws the failure to get a viewer or a file's bytes as one that is worth another try. */
export function rethrowAsTemporary(cause: unknown): never {
  throw new TemporaryError(messageOf(cause), { cause });
}

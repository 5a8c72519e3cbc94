import { LIMITS, megabytes } from '$lib/sandbox/limits';

export class TooLargeError extends Error {}

/** Counts what one command unpacks, and throws past the limits. A small archive can hold far more than fits in memory. */
export class UnpackLimit {
  #bytes = 0;
  #members = 0;

  addBytes(count: number): void {
    this.#bytes += count;
    if (this.#bytes > LIMITS.unpackedBytes)
      throw new TooLargeError(`it unpacks to more than the limit of ${megabytes(LIMITS.unpackedBytes)}`);
  }

  addMember(): void {
    if (++this.#members > LIMITS.unpackedFiles)
      throw new TooLargeError(`it holds more than the limit of ${LIMITS.unpackedFiles} files`);
  }
}

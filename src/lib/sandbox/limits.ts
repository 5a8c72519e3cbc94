const MB = 1024 * 1024;

/** What a run may take in, give back and use. The manual lists these. */
export const LIMITS = {
  /** Only the files that a run reads count. */
  bytesIn: 200 * MB,
  filesOut: 10_000,
  bytesOut: 200 * MB,
  /** When a run writes more files than this, the user is asked before they are saved. */
  filesSavedUnasked: 500,
  /** What one command may take out of an archive or a compressed file. */
  unpackedBytes: 200 * MB,
  unpackedFiles: 20_000,
  responseBytes: 100 * MB,
  /** The memory for a worker's heaps, variables and files together. */
  memoryBytes: 2048 * MB,
  /** The part of `memoryBytes` that files may take. It leaves room for the copies made as they grow or are saved. */
  memoryFileBytes: 768 * MB,
  /** A notebook that holds more than this is closed once it has been idle for `largeNotebookIdleMs`. */
  largeNotebookBytes: 512 * MB,
  largeNotebookIdleMs: 5 * 60_000,
  outputCharacters: 200_000,
  outputLines: 2000,
  /** A chunk is consecutive text from one stream. The console draws an element for each. */
  outputChunks: 300,
  figures: 20,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

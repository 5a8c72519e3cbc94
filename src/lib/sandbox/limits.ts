const MB = 1024 * 1024;

/** What a run may take in, give back and use. The manual lists these. */
export const LIMITS = {
  filesIn: 5000,
  bytesIn: 200 * MB,
  filesOut: 5000,
  bytesOut: 200 * MB,
  /** A run that writes more is asked about, as one that was cut short is. */
  filesSavedUnasked: 500,
  /** What one command may take out of an archive or a compressed file. */
  unpackedBytes: 200 * MB,
  unpackedFiles: 20_000,
  responseBytes: 100 * MB,
  /** Python's heap, Bash's variables and all files together. */
  memoryBytes: 2048 * MB,
  /** The share of that which files may take, wherever they are. It leaves room for the copies made as they grow or are saved. */
  memoryFileBytes: 768 * MB,
  /** A notebook that holds more is shut down once it has rested for `largeNotebookIdleMs`. */
  largeNotebookBytes: 512 * MB,
  largeNotebookIdleMs: 5 * 60_000,
  outputCharacters: 200_000,
  outputLines: 2000,
  /** Runs of text from one stream. Each is an element to draw. */
  outputChunks: 300,
  figures: 20,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

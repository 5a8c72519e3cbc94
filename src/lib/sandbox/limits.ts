const MB = 1024 * 1024;

/** What a run may take in, give back and use. The manual lists these. */
export const LIMITS = {
  filesIn: 5000,
  bytesIn: 200 * MB,
  filesOut: 5000,
  bytesOut: 200 * MB,
  /** A run that writes more is asked about, as one that was cut short is. */
  filesSavedUnasked: 500,
  responseBytes: 100 * MB,
  pythonMemoryBytes: 2048 * MB,
  outputCharacters: 200_000,
  outputLines: 2000,
  /** Runs of text from one stream. Each is an element to draw. */
  outputChunks: 300,
  figures: 20,
};

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}

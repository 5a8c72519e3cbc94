/** Cuts files into batches. A batch ends with the file that brings it to either limit. */
export function* inBatches<T>(
  files: T[],
  sizeOf: (file: T) => number,
  limits: { files: number; bytes: number },
): Generator<T[]> {
  let [start, bytes] = [0, 0];
  for (const [at, file] of files.entries()) {
    bytes += sizeOf(file);
    if (bytes < limits.bytes && at + 1 - start < limits.files && at + 1 < files.length) continue;
    yield files.slice(start, at + 1);
    [start, bytes] = [at + 1, 0];
  }
}

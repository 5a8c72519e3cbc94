import { inBatches } from '$lib/base/batches';

const AT_ONCE = { files: 40, bytes: 2 ** 22 };

/** Does a job for several files at a time, since most of it is waiting for the database. The results keep their order. */
export async function mapFiles<File extends { after?: { size: number } }, Result>(
  files: File[],
  job: (file: File) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const batch of inBatches(files, ({ after }) => after?.size ?? 0, AT_ONCE))
    results.push(...(await Promise.all(batch.map(job))));
  return results;
}

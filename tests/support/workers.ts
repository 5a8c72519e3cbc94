/** Node has no Web Workers. This runs the jobs of some in the test's own thread, behind a real message channel. */
import { expose } from 'comlink';
import { vi } from 'vitest';

const JOBS: Record<string, () => Promise<unknown>> = {
  async 'extract.worker.ts'() {
    await import('./pdfjs-in-node');
    return (await import('$lib/workspace/extraction/readers')).readers;
  },
  'word-diff.worker.ts': async () => ({ ...(await import('$lib/workspace/merging/word-diff')) }),
  'diff.worker.ts': async () => (await import('$lib/workspace/merging/line-diff')).diffWithTimeout,
  'matching.worker.ts': async () => (await import('$lib/agent/tools/matching-jobs')).matchingJobs,
  'git-diff.worker.ts': async () => (await import('$lib/workspace/checkout/diff/jobs')).JOBS,
};

/** The file names of the workers that have been started, in order. */
export const startedWorkers: string[] = [];

export function stubWorkers() {
  vi.stubGlobal('Worker', function (url: URL) {
    const name = url.pathname.split('/').at(-1)!;
    const { port1, port2 } = new MessageChannel();
    startedWorkers.push(name);
    void JOBS[name]().then((jobs) => expose(jobs, port2));
    return Object.assign(port1, { terminate: () => port1.close() });
  });
}

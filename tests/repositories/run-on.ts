import { diffTrees } from '$lib/sandbox/changes';
import { ContentReader } from '$lib/sandbox/content-reader';
import { saveOrHold } from '$lib/workspace/scripts/save-or-hold';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import type { Session } from '$lib/workspace/session';
import { runScript } from '../support/bash';

type Options = Parameters<typeof runScript>[1] & {
  /** Happens after the run has begun, and before its first command. */
  meanwhile?(): Promise<unknown>;
  stopped?: boolean;
};

/** Runs a shell script on a session's files and saves its changes, as the app does but without a worker. */
export async function runOn(
  session: Session,
  code: string,
  { meanwhile, stopped, ...options }: Options = {},
) {
  const snapshot = await Snapshot.take(session.workspace);
  await meanwhile?.();
  /** The paths in each of the page's answers. */
  const answers: string[][] = [];
  /** How many files its last pack held. */
  let packed = 0;
  const reader = new ContentReader({
    async readRows({ path }) {
      const rows = await snapshot.readRows(path, new AbortController().signal, () => {});
      answers.push([...rows.keys()]);
      return rows;
    },
    async readPack(form, extent) {
      const pack = await snapshot.readPack(form, extent);
      packed = pack.places.size;
      return pack;
    },
  });
  const notes = new Set<string>();
  reader.onFailure = ({ message }) => notes.add(message);
  const { stdout, stderr, exitCode, files } = await runScript(code, {
    git: (request) => snapshot.git(request),
    ...options,
    script: { files: snapshot.tree },
    terminal: { reader, note: (sentence) => notes.add(sentence) },
  });
  const { changed, refused } = diffTrees(snapshot.tree, files);
  const end = { cause: stopped ? 'stopped' : 'exit', message: '', ms: 0 } as const;
  const saved = await saveOrHold(session, snapshot, { end, changed, refused: [...notes, ...refused] });
  return { stdout, stderr, exitCode, answers, packed, ...saved };
}

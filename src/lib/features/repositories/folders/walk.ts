/** Finds the files of a folder that may join a workspace, by the rules of a linked folder. It reads only `.gitignore` files. */
import { nextTask } from '$lib/base/async';
import { groupBy } from '$lib/base/group-by';
import { MODES, type Absence, type BaseFile, type Checkout } from '$lib/domain/checkout';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import { forEachAtOnce } from '$lib/workspace/checkout/open/contents';
import { checkCount, isUsablePath, LARGE_BYTES } from '$lib/workspace/checkout/open/limits';
import { Gitignores } from '$lib/workspace/folder/gitignores';
import { isExcluded } from '$lib/workspace/folder/scan';
import type { OpenedFile, SourceEntry, SourceFile, SourceFolder } from './sources';

export interface Walked {
  found: (OpenedFile & { path: string })[];
  leftOut: BaseFile[];
  gitignores: NonNullable<Checkout['gitignores']>;
}

export const UNREADABLE = 'Could not be read';

/** The page gets a turn after this many entries. */
const BATCH_ENTRIES = 250;

export async function walkFolder(root: SourceFolder, signal: AbortSignal): Promise<Walked> {
  const walked: Walked = { found: [], leftOut: [], gitignores: [] };
  const rules = new Gitignores({ ignoreCase: true });
  const wanted: [string, SourceFile][] = [];
  let seen = 0;

  function leaveOut(path: string, absence: Absence, more?: Partial<BaseFile>): void {
    walked.leftOut.push({ path, mode: MODES.file, size: 0, absence, ...more });
  }

  async function walk(entries: SourceEntry[], prefix: string): Promise<void> {
    const text = await gitignoreIn(entries);
    if (text !== undefined) {
      rules.add(prefix, text);
      walked.gitignores.push({ path: `${prefix}.gitignore`, text });
    }
    // macOS spells accents in another way than Git and workspaces do.
    const byName = groupBy(entries, ({ name }) => name.normalize('NFC'));
    for (const [name, namesakes] of byName) {
      if (++seen % BATCH_ENTRIES === 0) await nextTask();
      signal.throwIfAborted();
      const entry = namesakes[0] as SourceEntry;
      const path = prefix + name + (namesakes.some((each) => 'list' in each) ? '/' : '');
      const reason = name === '..' ? undefined : exclusionOf(path, name, rules);
      if (reason) leaveOut(path, 'excluded', { reason });
      else if (namesakes.length > 1 || !isUsablePath(path.replace(/\/$/, '/_'))) leaveOut(path, 'name');
      else if ('open' in entry) checkCount(root.name, wanted.push([path, entry]));
      else {
        const inside = await entry.list().catch(() => leaveOut(path, 'excluded', { reason: UNREADABLE }));
        if (inside) await walk(inside, path);
      }
    }
  }

  async function open([path, entry]: [string, SourceFile]): Promise<void> {
    const file = await entry.open().catch(() => undefined);
    if (!file) leaveOut(path, 'excluded', { reason: UNREADABLE });
    else if (file.link) leaveOut(path, 'link', { mode: MODES.link, target: await smallText(file) });
    else if (file.size > MAX_FILE_BYTES) leaveOut(path, 'too-large', { size: file.size });
    else walked.found.push({ ...file, path });
  }

  await walk(await root.list(), '');
  await forEachAtOnce(wanted, open, signal);
  return walked;
}

function exclusionOf(path: string, name: string, rules: Gitignores): string | undefined {
  if (!isExcluded(path)) return rules.ignores(path) ? 'Named in .gitignore' : undefined;
  if (name.startsWith('.')) return 'Hidden, since the name begins with a dot';
  return /^node_modules$/i.test(name) ? 'Installed packages' : 'Named like a file of keys';
}

async function gitignoreIn(entries: SourceEntry[]): Promise<string | undefined> {
  const entry = entries.find(({ name }) => name === '.gitignore');
  const file = entry && 'open' in entry ? await entry.open() : undefined;
  return file && !file.link ? smallText(file) : undefined;
}

async function smallText(file: OpenedFile): Promise<string | undefined> {
  return file.size > LARGE_BYTES ? undefined : new TextDecoder().decode(await file.bytes());
}

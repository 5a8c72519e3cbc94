import ignore from 'ignore';
import { sha256 } from '$lib/base/ids';
import { encodeText, splitLines } from '$lib/base/text';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { filesSeenAt } from '$lib/domain/conversation/folds';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { baseName, normalisePath } from '$lib/domain/paths';
import { nameAuthors } from '$lib/domain/proposals';
import { absentAt, explainAbsent, obtainFile } from '$lib/workspace/checkout/download/lookup';
import { needsExtracting } from '$lib/workspace/files/readable';
import type { WriteResult } from '$lib/workspace/files/write';
import { shortDiff } from '../prompt/file-notice';
import { hasSmallWindow } from '../prompt/light-set';
import { windowOf } from '../result-length';
import type { Run } from '../run';
import { listOf } from '../shorten';
import { applyEdits, inStyleOf, type TextEdit } from './text-edits';
import { unreadLines } from './unread-lines';
import { dropsUnseenLine } from './unseen-lines';

/** The file at a path, with any typing gathered into its last revision. A repository's absent file is downloaded. */
async function findFile(
  { session: { workspace }, signal }: Run,
  path: string,
): Promise<WorkspaceFile | undefined> {
  await workspace.checkpoint();
  const file = workspace.find(path);
  const wanted = normalisePath(path);
  return !file && absentAt(workspace, wanted)?.isInside === false
    ? obtainFile(workspace, wanted, signal)
    : file;
}

export async function requireFile(run: Run, path: string): Promise<WorkspaceFile> {
  const file = await findFile(run, path);
  if (file) return file;
  const absent = absentAt(run.session.workspace, normalisePath(path));
  if (absent) throw new Error(`There is no file ${path}. ${explainAbsent(absent)}`);
  const paths = run.session.workspace.files.value.map((each) => each.path);
  const namesakes = paths.filter((each) => baseName(each).toLowerCase() === baseName(path).toLowerCase());
  const others = listOf(namesakes.length > 0 ? namesakes : paths);
  throw new Error(
    `There is no file ${path}. ${others ? `Did you mean one of these? ${others}` : 'There are no files yet.'}`,
  );
}

/** Models put a folder such as /home/user before a file's path. The result names the file that was meant. */
export function withoutInventedRoot({ session }: Run, path: string): string {
  const meant = session.workspace.files.value.filter(
    (file) => path.startsWith('/') && path.endsWith(`/${file.path}`),
  );
  return meant.length === 1 && meant[0] ? meant[0].path : path;
}

/** A folder's path with its final slash. It is empty for the whole workspace. */
export function folderOf(path: string): string {
  return /^\.?\/?$/.test(path) ? '' : `${normalisePath(path.replace(/\/$/, ''))}/`;
}

/** The file at a path, or all those in the folder that it names. */
export function filesUnder({ session }: Run, path: string): WorkspaceFile[] {
  const folder = folderOf(path);
  return session.workspace.files.value.filter((file) => `${file.path}/`.startsWith(folder));
}

export function isGlob(path: string): boolean {
  return path.includes('*');
}

/** As `filesUnder`, but the path may also be a glob, which is read as in a `.gitignore`. */
export function filesMatching({ session }: Run, path: string): WorkspaceFile[] {
  return matching(session.workspace.files.value, path);
}

/** Those of the files that a path, a folder or a glob names. */
export function matching<File extends { path: string }>(files: readonly File[], path: string): File[] {
  const glob = isGlob(path) && ignore({ allowRelativePaths: true }).add(path.replace(/^\.\//, ''));
  const folder = glob ? '' : folderOf(path);
  return files.filter((file) => (glob ? glob.ignores(file.path) : `${file.path}/`.startsWith(folder)));
}

function storedText({ services }: Run, { revision }: WorkspaceFile): Promise<string> {
  return services.store.blobs.text(revision.hash);
}

/** Creates a file, or rewrites one from the version that the model last saw. */
export async function writeText(
  run: Run,
  path: string,
  content: string,
  language?: string,
): Promise<ToolOutcome> {
  const kind = fileKindOf({ path: path.trim() });
  if (kind?.binary && kind.category !== 'other')
    throw new Error(`${path} was not written, since ${kind.name} files are not text. Make it with a script.`);
  const file = await findFile(run, path);
  if (!file) return saveText(run, path, content, { language });
  const base = filesSeenAt(run.path).get(file.id)?.hash;
  const present = file.revision.binary ? undefined : await storedText(run, file);
  if (!base && mayHoldUsersWork(run, file)) {
    const unread = await unreadLines(run, file, splitLines(present ?? ''));
    const which =
      unread.length > 0 ? ` (unread lines: ${listOf(unread.map((range) => range.join('-')))})` : '';
    throw new Error(
      `${file.path} exists and you have not read it in full${which}. Read it first, use edits, or use another name.`,
    );
  }
  if (base && run.shortenedHistory && mayHoldUsersWork(run, file)) {
    const read = await run.services.store.blobs.text(base).catch(() => present ?? '');
    if (dropsUnseenLine(run, read, content))
      throw new Error(
        `Nothing was changed, since that would drop lines of ${file.path} that were cut from your context. Use edits, or read that file alone and try again.`,
      );
  }
  // Small models write the part that they mean to add or change as if it were the whole.
  const dropsMost = content.length < (present?.length ?? 0) / 2;
  if (dropsMost && hasSmallWindow({ contextWindow: windowOf(run) }) && mayHoldUsersWork(run, file))
    throw new Error(
      `Nothing was changed, since that would drop most of ${file.path}. Give all its lines with your change, or replace a part with old_text and new_text.`,
    );
  return saveText(run, path, present === undefined ? content : inStyleOf(present, content), {
    base: base ?? file.revision.hash,
  });
}

/** An edit by the agent does not make a file its own. Pruned revisions may have been anyone's. */
function mayHoldUsersWork({ session }: Run, { id, revision }: WorkspaceFile): boolean {
  const revisions = session.workspace.revisions(id);
  const byPerson = revisions.some(
    ({ author, size }) => size > 0 && author !== 'agent' && author !== 'script',
  );
  return revision.size > 0 && (byPerson || revisions.length < revision.number);
}

/** Edits match the text that the model last saw, so that the user's typing since then is merged and not an obstacle. */
export async function editText(run: Run, file: WorkspaceFile, edits: TextEdit[]): Promise<ToolOutcome> {
  if (needsExtracting(file)) throw new Error(`${file.path} is not UTF-8 text. Use a script for it.`);
  const seen = filesSeenAt(run.path).get(file.id)?.hash;
  if (seen && seen !== file.revision.hash) {
    const edited = await run.services.store.blobs
      .text(seen)
      .then((text) => applyEdits(text, edits))
      .catch(() => undefined);
    if (edited !== undefined) return saveText(run, file.path, edited, { base: seen });
  }
  const outcome = await saveText(run, file.path, applyEdits(await storedText(run, file), edits), {
    base: file.revision.hash,
  });
  // Matching a few lines of the present text is not the same as having read it.
  return seen === file.revision.hash ? outcome : { ...outcome, seen: undefined };
}

/** Writes for the agent, and tells it how the file differs from what it wrote. */
export async function saveText(
  run: Run,
  path: string,
  text: string,
  options: { base?: string; language?: string },
): Promise<ToolOutcome> {
  const result = await run.session.workspace.write(path, text, {
    author: 'agent',
    signal: run.signal,
    ...options,
  });
  const { change, conflict, rivals } = result;
  const { id, hash, before, revision } = change;
  const outcome = { title: titleOf(result), changes: [change] };
  const saved =
    hash === before
      ? `${change.path} was not changed, and is still revision ${revision}.`
      : `Saved ${change.path} as revision ${revision}.`;
  if (hash === null || hash === (await sha256(encodeText(text))))
    return { ...outcome, output: saved, seen: [{ id, path: change.path, hash }] };

  const written = await run.session.putBlob(text);
  const diff = await shortDiff(run.services.store.blobs, written, hash);
  const output = [
    saved,
    conflict
      ? `${nameAuthors(rivals)} changed some of the same lines meanwhile. That text stays there, and the user was offered yours.`
      : hash === before
        ? 'Your version adds nothing to the changes made meanwhile.'
        : 'It was merged with changes made meanwhile.',
    diff ? `The file differs from your version by:\n${diff}` : 'Read it before you change it again.',
  ].join(' ');
  return { ...outcome, output, seen: [{ id, path: change.path, hash: diff ? hash : written }] };
}

function titleOf({ change: { path, hash, before }, conflict }: WriteResult): string {
  if (before === null) return `Created ${path}`;
  if (hash === before) return conflict ? `Offered a change to ${path} for review` : `Left ${path} unchanged`;
  return conflict ? `Edited ${path} · part offered for review` : `Edited ${path}`;
}

import * as z from 'zod';
import { inBatches } from '$lib/base/batches';
import { messageOf } from '$lib/base/errors';
import { excerpt } from '$lib/base/text';
import { WorkerClient } from '$lib/base/worker';
import type { BaseFile } from '$lib/domain/checkout';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { namePages } from '$lib/domain/page-ranges';
import type { BlobRow } from '$lib/store/database';
import { obtainFile, undownloadedFiles } from '$lib/workspace/checkout/download/lookup';
import { needsExtracting, readableFile } from '$lib/workspace/files/readable';
import { scannedPages } from '$lib/workspace/formats/document-text';
import { maxResultLength } from '../result-length';
import type { Run } from '../run';
import { listOf } from '../shorten';
import { defineTool } from '../tool';
import { filesMatching, folderOf, matching, withoutInventedRoot } from './file-access';
import { phrasePattern, regexPattern, type Match, type Matches } from './matching';
import type { matchingJobs } from './matching-jobs';

const MAX_MATCHES = 80;
/** The share of a result that is matches, which leaves room for its notes. */
const MATCHES_SHARE = 3 / 4;
const FILE_TIME_LIMIT_MS = 20_000;
/** Plain text is read and searched in batches, since a round trip for each file would cost more than its search. */
const BATCH = { files: 250, bytes: 2 ** 21 };

/** What a search found in one file. */
interface Findings {
  path: string;
  /** The lines for the result, which may be fewer than `count`. */
  lines: string[];
  count: number;
  /** Names the file, or the part of it, that could not be searched. */
  unsearched?: string;
}

export const searchFiles = defineTool({
  name: 'search_files',
  group: 'read',
  description: 'Find lines and paths that contain a text, in any letter case, in documents too.',
  input: {
    query: z.string().min(1),
    regex: z.boolean().optional(),
    path: z.string().optional().describe('A file, a folder or a glob'),
  },
  activity: ({ query }) => `Searching for “${excerpt(query ?? '', 40)}”`,
  readOnly: true,
  async run({ query, regex, path = '' }, run) {
    const files = await filesToSearch(run, withoutInventedRoot(run, path));
    const findings = await searchAll(run, files, regex ? regexPattern(query) : query);
    const unsearched = findings.flatMap((each) => each.unsearched ?? []);
    const gap = ` · ${unsearched.length} ${unsearched.length === 1 ? 'file' : 'files'} not searched in full`;
    return {
      title: `Searched for “${excerpt(query, 40)}”${unsearched.length > 0 ? gap : ''}`,
      output: [
        report(run, findings),
        ...(unsearched.length > 0 ? [`[Not searched: ${listOf(unsearched)}]`] : []),
      ].join('\n'),
    };
  },
});

interface Searched {
  files: WorkspaceFile[];
  /** A repository's files that have not been downloaded. Only their paths are searched. */
  absent: BaseFile[];
}

/** An absent file is downloaded only if the path names that one file. */
async function filesToSearch(run: Run, path: string): Promise<Searched> {
  const { workspace } = run.session;
  const absent = matching(undownloadedFiles(workspace), path);
  const named = absent.find((file) => `${file.path}/` === folderOf(path));
  const downloaded = named && (await obtainFile(workspace, named.path, run.signal));
  if (downloaded) return { files: [downloaded], absent: [] };
  const files = filesMatching(run, path);
  if (files.length + absent.length === 0 && workspace.files.value.length > 0)
    throw new Error(`There is no file at ${path}. Use list_files.`);
  return { files, absent };
}

async function searchAll(run: Run, { files, absent }: Searched, query: string | RegExp): Promise<Findings[]> {
  const isPhrase = typeof query === 'string';
  const tooSlow = new AbortController();
  const worker = new Worker(new URL('./matching.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<typeof matchingJobs>(worker, {
    loadError: 'The search could not be loaded. Try again while online.',
    signal: AbortSignal.any([run.signal, tooSlow.signal]),
  });

  const patternFor = (inDocument: boolean): RegExp => (isPhrase ? phrasePattern(query, inDocument) : query);

  function inTime<T>(search: Promise<T>): Promise<T> {
    const giveUp = (): void => tooSlow.abort(new Error('The search took too long. Use a simpler regex.'));
    const timer = setTimeout(giveUp, FILE_TIME_LIMIT_MS);
    return search.finally(() => clearTimeout(timer));
  }
  const find = (text: string, inDocument: boolean): Promise<Matches> =>
    inTime(client.call((jobs) => jobs.findMatches(text, patternFor(inDocument), MAX_MATCHES, isPhrase)));

  const findInStored = (
    stored: { path: string; row?: BlobRow }[],
  ): ReturnType<typeof matchingJobs.findInStored> =>
    inTime(client.call((jobs) => jobs.findInStored(stored, patternFor(false), MAX_MATCHES, isPhrase)));

  try {
    const { workspace } = run.session;
    const findings: Findings[] = [];
    for (const batch of inBatches(files, ({ revision }) => revision.size, BATCH)) {
      // The text of a file that has a canvas may be newer than its blob.
      const plain = batch.filter(
        (file) => !needsExtracting(file) && !workspace.volumeOf(file.id).table.canvases.get(file.id),
      );
      const rows = await workspace.volume.store.blobs.rows(plain.map(({ revision }) => revision.hash));
      const rowOf = new Map(plain.map((file, at) => [file, rows[at]]));
      const results = await findInStored(batch.map((file) => ({ path: file.path, row: rowOf.get(file) })));
      for (const [at, file] of batch.entries()) {
        const { inPath = 0, inText } = results[at] ?? {};
        const byName = inPathOf(file, inPath);
        findings.push(inText ? withMatches(byName, inText) : await searchFile(run, file, byName, find));
      }
    }
    const results = absent.length > 0 ? await findInStored(absent) : [];
    for (const [at, file] of absent.entries()) {
      const unsearched = mayHoldText(file)
        ? `${file.path} (not downloaded; search it by its path)`
        : undefined;
      findings.push({ ...inPathOf(file, results[at]?.inPath ?? 0), unsearched });
    }
    return findings;
  } finally {
    client.terminate();
  }
}

function inPathOf({ path }: { path: string }, count: number): Findings {
  return { path, lines: count > 0 ? [path] : [], count };
}

function mayHoldText({ path, absence }: BaseFile): boolean {
  return absence === 'large' || !!fileKindOf({ path })?.extracted;
}

function withMatches(
  byName: Findings,
  { first, count }: Matches,
  labelOf?: (match: Match) => string | undefined,
): Findings {
  const { path } = byName;
  const lines = first.map((match) => {
    const label = labelOf?.(match);
    return `${path}:${match.line}: ${label ? `[${label}] ` : ''}${match.excerpt}`;
  });
  return { path, lines: [...byName.lines, ...lines], count: byName.count + count };
}

/** For a file whose text is not simply a blob on this device. */
async function searchFile(
  { session, signal }: Run,
  file: WorkspaceFile,
  byName: Findings,
  find: (text: string, inDocument: boolean) => Promise<Matches>,
): Promise<Findings> {
  const { path } = file;
  const kind = fileKindOf({ path });
  if (file.revision.binary && kind?.binary && !kind.extracted)
    return kind.category === 'document'
      ? { ...byName, unsearched: `${path} (its format cannot be read)` }
      : byName;
  const readable = await readableFile(session.workspace, file, signal).catch(messageOf);
  signal.throwIfAborted();
  if (typeof readable === 'string') return { ...byName, unsearched: readable };
  if (!readable) return byName;

  const { text, document } = readable;
  const labelOf = ({ line }: Match): string | undefined =>
    document?.pages.findLast(({ firstLine }) => firstLine <= line)?.label;
  const scans = scannedPages(document?.pages ?? []);
  return {
    ...withMatches(byName, await find(text, !!document), labelOf),
    unsearched: scans.length > 0 ? `${path} (scanned ${excerpt(namePages(scans), 60)})` : undefined,
  };
}

/** Takes one match from each file in turn until the result is full, so that one file cannot crowd out the others. */
function report(run: Run, findings: Findings[]): string {
  const found = findings.filter(({ count }) => count > 0);
  const inTurn = found
    .flatMap(({ lines }) => lines.map((line, rank) => ({ line, rank })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_MATCHES)
    .map(({ line }) => line);
  let room = maxResultLength(run, inTurn.join('\n'), MATCHES_SHARE);
  const chosen = new Set(inTurn.filter((line, at) => (room -= line.length + 1) >= 0 || at === 0));
  const lines = found.flatMap((each) => each.lines.filter((line) => chosen.has(line)));
  const more = found.flatMap(({ path, lines, count }) => {
    const left = count - lines.filter((line) => chosen.has(line)).length;
    return left > 0 ? `${left} in ${path}` : [];
  });
  if (more.length > 0)
    lines.push(`[There are more matches: ${listOf(more)}. Use a longer query, or a path.]`);
  return lines.join('\n') || 'No matches.';
}

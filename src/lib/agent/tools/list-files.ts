import * as z from 'zod';
import { isDownloadable, type Absence } from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import { absentFiles } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import { maxResultLength } from '../result-length';
import { defineTool } from '../tool';
import { folderOf, isGlob, matching } from './file-access';

const PAGE_FILES = 300;
const OVERVIEW_LINES = 150;
/** The share of a result that is the listing, which leaves room for the note after it. */
const LISTING_SHARE = 0.9;

export const listFiles = defineTool({
  name: 'list_files',
  group: 'read',
  description: 'List the workspace, a folder or a glob.',
  input: { path: z.string().optional(), page: z.number().optional() },
  activity: () => 'Listing files',
  readOnly: true,
  run({ path = '', page }, run) {
    const files = matching(listedIn(run.session.workspace), path);
    const lines = files.map(lineOf);
    const room = maxResultLength(run, lines.slice(0, PAGE_FILES * 10).join('\n'), LISTING_SHARE);
    const pages = inPages(lines, room);
    const folder = isGlob(path) ? undefined : folderOf(path);
    const overview = !page && pages.length > 1 && folder !== undefined && overviewOf(files, folder, room);
    return {
      title: `Listed ${(folder ?? path) || 'files'}`,
      output: overview
        ? `${overview.join('\n')}\n[${files.length} files. List a folder or a glob, or all with page 1 to ${pages.length}.]`
        : pageOf(pages, Math.max(1, Math.floor(page ?? 1)), files.length),
    };
  },
});

/** A file of the workspace, or one of its repository that is not there. */
interface Listed {
  path: string;
  size: number;
  note?: string;
}

const ABSENCE_NOTES: Partial<Record<Absence, string>> = {
  link: 'symbolic link',
  submodule: 'submodule',
  lfs: 'in Git LFS, cannot be read',
  'too-large': 'too large to read',
};

function listedIn(workspace: Workspace): Listed[] {
  const present = workspace.files.value.map(({ path, revision }) => ({ path, size: revision.size }));
  const tree = workingTreeOf(workspace);
  if (!tree) return present;
  const absent = absentFiles(tree).flatMap((file) => {
    const note = file.absence && ABSENCE_NOTES[file.absence];
    return note || isDownloadable(file) ? { path: tree.prefix + file.path, size: file.size, note } : [];
  });
  return [...present, ...absent].sort(byPath);
}

function lineOf({ path, size, note }: Listed): string {
  return `${path} (${note ?? `${size} bytes`})`;
}

function inPages(lines: string[], room: number): string[][] {
  const pages: string[][] = [];
  let left = 0;
  for (const line of lines) {
    left -= line.length + 1;
    if (left < 0 || pages.at(-1)?.length === PAGE_FILES) {
      pages.push([]);
      left = room - line.length - 1;
    }
    pages.at(-1)?.push(line);
  }
  return pages;
}

function pageOf(pages: string[][], page: number, files: number): string {
  const lines = pages[page - 1];
  if (files === 0) return 'There are no files here.';
  if (!lines) throw new Error(`There is no page ${page}. The last is page ${pages.length}.`);
  if (pages.length === 1) return lines.join('\n');
  const next = page < pages.length ? ` Ask for page ${page + 1}, or use a glob such as **/*.py.` : '';
  return `${lines.join('\n')}\n[Page ${page} of ${pages.length}, for ${files} files.${next}]`;
}

/** A file, or a folder that stands for the files in it. */
interface Item {
  line: string;
  folder?: { path: string; files: Listed[] };
}

/**
 * The tree, with as many folders opened as there is room for: the outer ones first, and among those the ones with the
 * fewest entries. Undefined if even the outermost entries do not fit.
 */
function overviewOf(files: Listed[], folder: string, room: number): string[] | undefined {
  const fits = (items: Item[]): boolean =>
    items.length <= OVERVIEW_LINES && items.reduce((sum, { line }) => sum + line.length + 1, 0) <= room;
  let shown = itemsIn(folder, files);
  if (!fits(shown)) return undefined;
  for (let level = shown; level.length > 0;) {
    const closed = level.flatMap((item) =>
      item.folder ? { item, inside: itemsIn(item.folder.path, item.folder.files) } : [],
    );
    level = [];
    for (const { item, inside } of closed.sort((a, b) => a.inside.length - b.inside.length)) {
      const wider = shown.flatMap((each) => (each === item ? inside : each));
      if (!fits(wider)) break;
      shown = wider;
      level.push(...inside);
    }
  }
  // A folder that holds everything and is too large to open says less than the first page does.
  return shown.length > 1 ? shown.map(({ line }) => line) : undefined;
}

function itemsIn(folder: string, files: Listed[]): Item[] {
  const groups = new Map<string, Listed[]>();
  for (const file of files) {
    const key = file.path.slice(0, file.path.indexOf('/', folder.length) + 1) || file.path;
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return [...groups].map(([path, inside]) =>
    inside.length === 1
      ? { line: lineOf(inside[0] as Listed) }
      : { line: `${path} (${inside.length} files)`, folder: { path, files: inside } },
  );
}

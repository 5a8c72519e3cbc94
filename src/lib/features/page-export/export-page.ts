import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { loadAsset } from '$lib/sandbox/frame/assets';
import type { FrameNetwork } from '$lib/sandbox/frame/policy';
import type { BuildOptions, Page } from '$lib/sandbox/preview/build/build-page';
import { PAGE_LIMITS } from '$lib/sandbox/preview/build/limits';
import type { LogEntry } from '$lib/sandbox/preview/messages';
import { readConsents } from '$lib/store/device/consents';
import { readRedactor } from '$lib/store/device/secrets';
import { accessOf, stampOf, subjectOf } from '$lib/workspace/preview/access';
import type { PageSource } from '$lib/workspace/preview/live-page';
import { pendingWrites } from '$lib/workspace/preview/used-files';
import { Contents } from './contents';
import { writeHtmlFile } from './html-file';
import { pageName } from './page-name';

export interface ExportRequest {
  source: PageSource;
  /** The text on show, in place of the file's own. */
  text?: string;
  /** The hosts that the preview is asking for. */
  wanted?: string[];
}

export interface ListedFile {
  path: string;
  size: number;
  included: boolean;
  required?: boolean;
  redacted?: boolean;
}

/** An exported file, with all that the user is told before saving it. */
export interface PageExport {
  name: string;
  /** Absent if there are errors. */
  content?: Blob;
  errors: LogEntry[];
  /** The files that the page reaches, its own first. */
  files: ListedFile[];
  /** The rest of the workspace, which the user may add. */
  others: ListedFile[];
  network: FrameNetwork;
  /** What will not work. */
  notes: string[];
}

/** `choices` tells by path whether the user has added a file or left it out. */
export async function exportPage(
  { source, text, wanted = [] }: ExportRequest,
  choices: ReadonlyMap<string, boolean>,
  options: BuildOptions = {},
): Promise<PageExport> {
  const { workspace, id } = source;
  const own = workspace.get(id);
  if (!own) throw new Error('The file is no longer in the workspace.');
  const redactor = await readRedactor(workspace.volume.store);
  const contents = new Contents(workspace, redactor, choices, options);
  await contents.gather(own, text);

  const { pages, found } = contents;
  const approved = await approvedNetwork(source, contents);
  // A policy takes an address that ends in a slash for the whole folder, and an address may hold a key.
  const isSafe = (address: string): boolean =>
    !new URL(address).pathname.endsWith('/') && redactor.text(address) === address;
  const network = {
    ...approved,
    addresses: approved.addresses.filter(isSafe),
  };
  const problems = pages.flatMap((page) => page.problems);
  const errors = problems.filter((problem) => problem.level === 'error' && !problem.isBrokenLink);
  if (contents.isTooLarge) {
    const limit = PAGE_LIMITS.totalBytes / 1024 ** 2;
    errors.push({ level: 'error', text: `The files total more than ${limit} MB. Leave some out.` });
  }

  const write = async (): Promise<Blob> =>
    writeHtmlFile({
      pages,
      network,
      served: new Map([...contents.served].map(([path, bytes]) => [redactor.text(path), bytes])),
      runtime: new TextDecoder().decode(await loadAsset('export-runtime')),
      // A later export of the same page finds the same data.
      site: (await sha256(encodeText(id))).slice(0, 16),
    });

  return {
    name: `${pageName(redactor.text(own.path))}.html`,
    content: errors.length === 0 ? await write() : undefined,
    errors,
    files: [...found.values()]
      .sort(
        (a, b) => Number(b.file === own) - Number(a.file === own) || a.file.path.localeCompare(b.file.path),
      )
      .map((entry) => ({
        path: entry.file.path,
        size: entry.file.revision.size,
        included: contents.isIncluded(entry),
        required: entry.required,
        redacted: entry.redacted,
      })),
    others: workspace.files.value
      .filter(({ path }) => !found.has(path))
      .map(({ path, revision }) => ({ path, size: revision.size, included: false })),
    network,
    notes: [
      ...new Set(problems.filter((problem) => !errors.includes(problem)).map((problem) => problem.text)),
      ...networkNotes(pages, wanted, network),
    ],
  };
}

/** The file has one policy for all that is in it, so a consent has to cover every one of those files. */
async function approvedNetwork(
  { workspace, id, revision = '' }: PageSource,
  contents: Contents,
): Promise<FrameNetwork> {
  const files = [...contents.found.values()]
    .filter((entry) => contents.isIncluded(entry))
    .map(({ file }) => file);
  await Promise.all(files.map((file) => pendingWrites(workspace, file.id)));
  const consents = await readConsents(workspace.volume.store, subjectOf(workspace, id));
  // Beside an earlier revision, the page's present text may be embedded as any other file is.
  const loaded = files.filter((file) => file.id !== id || contents.served.has(file.path));
  return accessOf(workspace, { stamp: stampOf(workspace, id, revision), loaded }, consents).network;
}

function networkNotes(pages: Page[], wanted: string[], { hosts, addresses }: FrameNetwork): string[] {
  const named = pages.flatMap((page) => page.addresses).filter((address) => !addresses.includes(address));
  const closed = [...new Set([...named.map((address) => new URL(address).host), ...wanted])].filter(
    (host) => !hosts.includes(host),
  );
  const notes = closed.map(
    (host) => `Requests to ${host} will fail. To change that, choose Allow network in the preview.`,
  );
  if (addresses.length > 0)
    notes.push('The exact addresses load as scripts, styles or pictures, but not by fetch.');
  return notes;
}

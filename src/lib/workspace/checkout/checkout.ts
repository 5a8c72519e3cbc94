import type { BaseFile, BaseMove, Checkout } from '$lib/domain/checkout';
import { byPath, PROJECT_FOLDER } from '$lib/domain/paths';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import type { Workspace } from '../files/workspace';
import type { Volume } from '../revisions/volume';

/** A checkout together with the place of its files. */
export interface WorkingTree {
  checkout: Checkout;
  volume: Volume;
  /** What comes before a repository's path in the workspace: nothing, or the project's folder. */
  prefix: string;
}

/** The conversation's own checkout, or else its project's. `workspace.files` signals when either changes. */
export function workingTreeOf(workspace: Workspace): WorkingTree | undefined {
  for (const volume of workspace.volumes.toReversed()) {
    const checkout = checkoutIn(volume.table);
    if (checkout) return { checkout, volume, prefix: volume === workspace.volume ? '' : PROJECT_FOLDER };
  }
  return undefined;
}

/** Whether it came from a folder or a zip, and so has no branch and no commits. */
export function isFolder({ remote, history }: Checkout): boolean {
  return !remote && !history[0].commit;
}

/** The base by path, where the files that have been downloaded are no longer absent. */
export function baseOf({ checkout, volume }: WorkingTree): Map<string, BaseFile> {
  const base = new Map(checkout.files.map((file) => [file.path, file]));
  for (const { id } of volume.table.downloads.value) {
    const file = base.get(id);
    if (file) base.set(id, withDownload(volume, file));
  }
  return base;
}

/** Gives an absent file its content, if that has been downloaded. */
export function withDownload({ table }: Volume, file: BaseFile): BaseFile {
  const download = table.downloads.get(file.path);
  return download && download.sha === file.sha ? { ...file, hash: download.hash, absence: undefined } : file;
}

/** The checkout after a commit or an update. */
export function moveBase(checkout: Checkout, move: BaseMove): Checkout {
  const sides = move.changes.map(({ path, after }) => [path, after] as const);
  return { ...checkout, files: replaced(checkout.files, sides), history: [...checkout.history, move] };
}

/** The checkout as it was at a time. It goes back no further than the opening. */
export function checkoutAt(checkout: Checkout, time: number): Checkout {
  const [opening, ...moves] = checkout.history;
  const kept = moves.findLastIndex((move) => move.time <= time) + 1;
  const sides = moves
    .slice(kept)
    .toReversed()
    .flatMap(({ changes }) => changes.map(({ path, before }) => [path, before] as const));
  return { ...checkout, files: replaced(checkout.files, sides), history: [opening, ...moves.slice(0, kept)] };
}

function replaced(files: BaseFile[], sides: (readonly [string, BaseFile | undefined])[]): BaseFile[] {
  if (sides.length === 0) return files;
  const latest = new Map<string, BaseFile | undefined>([
    ...files.map((file) => [file.path, file] as const),
    ...sides,
  ]);
  return [...latest.values()].filter((file) => file !== undefined).sort(byPath);
}

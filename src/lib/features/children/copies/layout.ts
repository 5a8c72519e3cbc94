/**
 * A checkout starts at the root of its volume, and a child has one volume. So where the parent's project holds the
 * checkout, the copy is turned inside out: the project's files are at its root, and the parent's own are in a folder.
 * Bases and differences always have the parent's paths.
 */
import { freePathAmong, PROJECT_FOLDER } from '$lib/domain/paths';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { PARENT_FOLDER } from '$lib/workspace/checkout/ignored';
import type { Session } from '$lib/workspace/session';

/** A folder for the parent's own files, which the repository does not have. */
export function freeParentFolder({ checkout, volume }: WorkingTree): string {
  const paths = [...checkout.files, ...volume.table.index.value.sorted].map(({ path }) => path);
  const names = new Set(paths.map((path) => path.split('/')[0]));
  const isTaken = (name: string): boolean => names.has(name);
  return `${freePathAmong(PARENT_FOLDER, isTaken, isTaken)}/`;
}

export function pathInParent({ conversation }: Session, path: string): string {
  const folder = conversation.meta.value.files?.parentFolder;
  if (!folder) return path;
  return path.startsWith(folder) ? path.slice(folder.length) : PROJECT_FOLDER + path;
}

export function pathInChild({ conversation }: Session, path: string): string {
  const folder = conversation.meta.value.files?.parentFolder;
  if (!folder) return path;
  return path.startsWith(PROJECT_FOLDER) ? path.slice(PROJECT_FOLDER.length) : folder + path;
}

/** Tells a child how to read the paths in its task. */
export function describeLayout({ conversation }: Session): string | undefined {
  const folder = conversation.meta.value.files?.parentFolder;
  return (
    folder &&
    `What it calls ${PROJECT_FOLDER} is the root of your files, so leave ${PROJECT_FOLDER} out of every path. Its other files are under ${folder}.`
  );
}

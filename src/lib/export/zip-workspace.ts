import { BlobWriter, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import type { Bytes } from '$lib/base/bytes';
import { isDownloadable } from '$lib/domain/checkout';
import { freePath } from '$lib/domain/paths';
import { readRedactor } from '$lib/store/device/secrets';
import { absentFiles, executablesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { readAbsentFiles, type Lack } from '$lib/workspace/checkout/download/read-absent';
import type { Workspace } from '$lib/workspace/files/workspace';

export interface ZippedWorkspace {
  blob: Blob;
  /** The paths of the files in which a stored key was blanked out. */
  redacted: string[];
  lack?: Lack;
}

interface Options {
  signal?: AbortSignal;
  /** Counts the files that are in the zip. */
  onProgress?: (done: number, total: number) => void;
}

/** Every file as it stands now, with those of a repository that have to be downloaded first. */
export async function zipWorkspace(
  workspace: Workspace,
  { signal, onProgress }: Options = {},
): Promise<ZippedWorkspace> {
  const redactor = await readRedactor(workspace.volume.store);
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  const [names, redacted] = [new Set<string>(), [] as string[]];
  const [files, tree] = [workspace.files.value, workingTreeOf(workspace)];
  const total = files.length + (tree ? absentFiles(tree).filter(isDownloadable).length : 0);
  const executables = tree && executablesOf(tree);

  async function add(path: string, content: Bytes, time: number): Promise<void> {
    const bytes = redactor.bytes(content);
    const name = freePath(redactor.text(path), (taken) => names.has(taken));
    names.add(name);
    if (bytes !== content) redacted.push(name);
    const executable = executables?.has(path);
    await zip.add(name, new Uint8ArrayReader(bytes), { lastModDate: new Date(time), executable });
    signal?.throwIfAborted();
    onProgress?.(names.size, total);
  }

  onProgress?.(0, total);
  for (const { id, path, revision } of files) await add(path, await workspace.read(id), revision.time);
  const lack = await readAbsentFiles(workspace, (path, content) => add(path, content, Date.now()), signal);
  return { blob: await zip.close(), redacted, lack };
}

/** How much of a consent to a script or a page still holds, now that files may have changed. */
import type { Services } from '$lib/agent/services';
import type { Bytes } from '$lib/base/bytes';
import type { Consent } from '$lib/store/device/consents';
import { Workspace } from '$lib/workspace/files/workspace';
import { ANY_HOST, changedSince } from '$lib/workspace/preview/access';
import { consentVersion } from '$lib/workspace/scripts/authorship';

export interface Extent {
  /** Why it allows nothing now. It is still listed, since taking back a change can bring it into force again. */
  lapsed?: 'changed' | 'deleted';
  /** All that a page may load after someone else's edit. */
  addresses?: string[];
  /** The page has had such an edit. */
  narrowed?: boolean;
  /** Other files that have had one, which counts if the page loads them. */
  changedFiles?: string[];
}

/** Where a file is used: in these conversations, and in a project's case among the project's files alone. */
export interface Uses {
  project?: string;
  conversations: string[];
}

export async function pageExtent(services: Services, uses: Uses, consent: Consent): Promise<Extent> {
  const { addresses = [], recipient } = consent;
  for await (const workspace of workspacesOf(services, uses)) {
    const changed = changedSince(workspace, consent);
    if (changed !== 'page') return { addresses, changedFiles: changed };
    if (recipient === ANY_HOST || addresses.length === 0) return { lapsed: 'changed' };
    return { addresses, narrowed: true };
  }
  return { addresses };
}

/** A project's script can load the files of the conversation that runs it, so its consent may hold in just one of them. */
export async function scriptExtent(
  services: Services,
  uses: Uses,
  { id, version }: Consent,
): Promise<Extent> {
  const contents = new Map<string, Bytes>();
  for await (const workspace of workspacesOf(services, uses)) {
    const files = workspace.files.value;
    const tree = new Map<string, Bytes>();
    for (const { path, revision } of files) {
      const bytes = contents.get(revision.hash) ?? (await services.store.blobs.get(revision.hash));
      contents.set(revision.hash, bytes);
      tree.set(path, bytes);
    }
    const script = workspace.get(id);
    if (script && (await consentVersion({ workspace, files, tree }, script)) === version) return {};
  }
  return { lapsed: 'changed' };
}

async function* workspacesOf(
  { sessions }: Services,
  { project, conversations }: Uses,
): AsyncGenerator<Workspace> {
  if (project) {
    const volume = await sessions.openVolume(project);
    const workspace = new Workspace(volume.value);
    try {
      yield workspace;
    } finally {
      workspace.close();
      volume.release();
    }
  }
  for (const id of conversations) {
    const session = await sessions.open(id);
    try {
      yield session.value.workspace;
    } finally {
      session.release();
    }
  }
}

/** Works out what a consent to a script or a page still allows, since edits by others can limit or end it. */
import type { Services } from '$lib/agent/services';
import type { Consent } from '$lib/store/device/consents';
import { Workspace } from '$lib/workspace/files/workspace';
import { ANY_HOST, changedSince } from '$lib/workspace/preview/access';
import { consentVersion, noteAuthorship } from '$lib/workspace/scripts/authorship';
import { Snapshot } from '$lib/workspace/scripts/snapshot';

/** What a consent still allows. */
export interface Coverage {
  /** Why the consent allows nothing now. It is still listed, since undoing the change can make it valid again. */
  expired?: 'changed' | 'deleted';
  /** The only addresses that a page may still load once someone else has edited it. */
  addresses?: string[];
  /** Someone else has edited the page, so it is limited to `addresses`. */
  narrowed?: boolean;
  /** Other files that someone else has edited. They limit the consent too if the page loads them. */
  changedFiles?: string[];
}

/** The places from which a file can be run: these conversations, and its project's own page if it has a project. */
export interface FileUses {
  project?: string;
  conversations: string[];
}

export async function pageCoverage(services: Services, uses: FileUses, consent: Consent): Promise<Coverage> {
  const { addresses = [], recipient } = consent;
  for await (const workspace of workspacesOf(services, uses)) {
    const changed = changedSince(workspace, consent);
    if (changed !== 'page') return { addresses, changedFiles: changed };
    if (recipient === ANY_HOST || addresses.length === 0) return { expired: 'changed' };
    return { addresses, narrowed: true };
  }
  return { addresses };
}

/** A project's script can load the files of the conversation that runs it, so its consent may hold in just one of them. */
export async function scriptCoverage(
  services: Services,
  uses: FileUses,
  { id, version }: Consent,
): Promise<Coverage> {
  for await (const workspace of workspacesOf(services, uses)) {
    const snapshot = await Snapshot.take(workspace);
    const script = workspace.get(id);
    if (script && (await consentVersion(await noteAuthorship(snapshot, script)())) === version) return {};
  }
  return { expired: 'changed' };
}

async function* workspacesOf(
  { sessions }: Services,
  { project, conversations }: FileUses,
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

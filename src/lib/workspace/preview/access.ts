/**
 * What a page may reach, given the user's consents and who wrote it.
 *
 * A file that holds someone else's text has a *stamp*, which changes when more such text comes and not when the user
 * types. A consent's version lists the stamps of the whole workspace at the time. While every file that the page uses
 * has no stamp or a listed one, the consent opens its host. After that it covers only the addresses that it names.
 */
import { toBase64 } from 'lib0/buffer';
import { digest } from 'lib0/hash/sha256';
import type { WorkspaceFile } from '$lib/domain/files';
import { mediaTypeOf } from '$lib/domain/media-types';
import { encodeText } from '$lib/domain/text';
import type { Network } from '$lib/sandbox/frame-policy';
import { giveConsent, readConsents, type Consent, type Subject } from '$lib/store/consents';
import { workspaceDoc } from '$lib/store/document-ids';
import { foreignMarks } from '../foreign';
import type { Workspace } from '../workspace';

/** The recipient of a consent to show a page in a frame that is not sealed, from which it could reach anyone. */
export const ANY_HOST = 'any host';

/** For one host. The newest are kept. */
const MAX_ADDRESSES = 100;

/** These hold no markup and no code. */
const INERT = /^(image\/(?!svg)|audio\/|video\/|font\/)/;

export interface Access {
  network: Network;
  /** Whether the page may be shown in a frame that is not sealed. */
  unsealed: boolean;
}

/** A page, by the files that it is made of. */
export interface PageFiles {
  /** The stamp of its own file. */
  stamp: string | undefined;
  /** The others, which it has loaded. */
  loaded: WorkspaceFile[];
}

export function subjectOf(workspace: Workspace, id: string): Subject {
  return { kind: 'preview', doc: workspaceDoc(workspace.volumeOf(id).id), id };
}

/** `place` tells where the file is used. It is part of the stamp, so that one file cannot be renamed into another's place. */
export function stampOf(workspace: Workspace, id: string, place: string): string | undefined {
  const marks = foreignMarks(workspace, id);
  return marks.length === 0 ? undefined : toBase64(digest(encodeText([place, ...marks].join()))).slice(0, 16);
}

export function accessOf(workspace: Workspace, { stamp, loaded }: PageFiles, consents: Consent[]): Access {
  const stamps = stampsOf(workspace, stamp, loaded);
  const active = stampsOf(
    workspace,
    stamp,
    loaded.filter(({ path }) => !INERT.test(mediaTypeOf(path))),
  );
  const covers = ({ version = '' }: Consent, needed: string[]): boolean => {
    const listed = new Set(version.split(' '));
    return needed.every((each) => listed.has(each));
  };
  const named = consents.filter(({ recipient }) => recipient !== ANY_HOST);
  const open = named.filter((consent) => covers(consent, stamps));
  return {
    network: {
      hosts: open.map(({ recipient }) => recipient),
      addresses: named.flatMap((consent) => (open.includes(consent) ? [] : (consent.addresses ?? []))),
    },
    unsealed:
      active.length === 0 ||
      consents.some((consent) => consent.recipient === ANY_HOST && covers(consent, active)),
  };
}

/** Opens each recipient, given with the addresses that the user was shown, to the page whose own file has this stamp. */
export async function allow(
  workspace: Workspace,
  id: string,
  stamp: string | undefined,
  recipients: Map<string, string[]>,
): Promise<void> {
  const { store } = workspace.volume;
  const subject = subjectOf(workspace, id);
  const version = stampsOf(workspace, stamp, workspace.files.value).join(' ');
  await store.db.transaction('rw', store.db.device, async () => {
    const earlier = await readConsents(store, subject);
    for (const [recipient, shown] of recipients) {
      const kept = earlier.find((consent) => consent.recipient === recipient)?.addresses ?? [];
      const addresses = [...new Set([...shown, ...kept])].slice(0, MAX_ADDRESSES);
      await giveConsent(store, { ...subject, recipient, version, addresses });
    }
  });
}

function stampsOf(workspace: Workspace, own: string | undefined, files: WorkspaceFile[]): string[] {
  return [own, ...files.map(({ id, path }) => stampOf(workspace, id, path))].filter(
    (stamp) => stamp !== undefined,
  );
}

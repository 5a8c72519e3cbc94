/**
 * Decides what a previewed page may reach, from the user's consents and from who wrote its files.
 *
 * A file with text that the user did not write has a *stamp*: a hash that changes when more such text arrives, but not
 * when the user types. A consent's version lists the stamps of the whole workspace when it was given. A consent opens
 * its whole host as long as it lists every stamp of the files that the page uses. Otherwise it covers only its exact
 * addresses: those that the user was shown, and those that the page loaded while the host was open.
 *
 * A page may run what it finds in its storage or its address. So it *inherits* the stamps of every page that has written
 * there, and a consent has to list those too.
 */
import { toBase64 } from 'lib0/buffer';
import { digest } from 'lib0/hash/sha256';
import { encodeText } from '$lib/base/text';
import { fileKindOf, mediaTypeOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { PROJECT_FOLDER } from '$lib/domain/paths';
import type { FrameNetwork } from '$lib/sandbox/frame/policy';
import { addAddress } from '$lib/store/device/consented-hosts';
import { giveConsents, type Consent, type Subject } from '$lib/store/device/consents';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { entriesOf, siteOf, stampMap } from '$lib/store/documents/page-data';
import { untrustedTextIds } from '../files/untrusted-text';
import type { Workspace } from '../files/workspace';

/** The recipient of a consent to show a page in a frame that is not sealed, from which it could reach anyone. */
export const ANY_HOST = 'any host';

/**
 * The most addresses that a consent keeps. Ones that the user is shown replace older ones, but ones that the page loads
 * do not.
 */
export const MAX_ADDRESSES = 100;
export const MAX_ADDRESS_LENGTH = 2000;

/** Media types that can hold neither markup nor code. */
const INERT = /^(image\/(?!svg)|audio\/|video\/|font\/)/;

export interface Access {
  network: FrameNetwork;
  /** Whether the page may be shown in a frame that is not sealed. */
  unsealed: boolean;
}

/** The stamp of a file whose code may have written what a page is given, such as its stored data. */
export interface Stamp {
  stamp: string;
  /** The file can hold neither markup nor code. */
  inert?: boolean;
}

/** The files that a page is made of. */
export interface PageFiles {
  /** The stamp of its own file. */
  stamp: string | undefined;
  /** The other files that it has loaded. */
  loaded: WorkspaceFile[];
  inherited?: Stamp[];
}

export function isPage(file: Pick<WorkspaceFile, 'path' | 'language'>): boolean {
  return ['html', 'jsx', 'tsx'].includes(fileKindOf(file)?.id ?? '');
}

export function subjectOf(workspace: Workspace, id: string): Subject {
  return { kind: 'preview', doc: workspaceDoc(workspace.volumeOf(id).id), id };
}

/** `place` tells where the file is used. It is part of the stamp, so that one file cannot be renamed into another's place. */
export function stampOf(workspace: Workspace, id: string, place: string): string | undefined {
  const marks = untrustedTextIds(workspace, id);
  return marks.length === 0 ? undefined : toBase64(digest(encodeText([place, ...marks].join()))).slice(0, 16);
}

export function stampsIn(workspace: Workspace, { stamp, loaded, inherited = [] }: PageFiles): Stamp[] {
  const own = [
    { stamp },
    ...loaded.map(({ id, path }) => ({
      stamp: stampOf(workspace, id, path),
      inert: INERT.test(mediaTypeOf(path)),
    })),
  ];
  return [...own.filter((each): each is Stamp => each.stamp !== undefined), ...inherited];
}

export function accessOf(workspace: Workspace, files: PageFiles, consents: Consent[]): Access {
  const stamps = stampsIn(workspace, files);
  const active = stamps.filter(({ inert }) => !inert);
  const named = consents.filter(({ recipient }) => recipient !== ANY_HOST);
  const open = named.filter((consent) => covers(consent, stamps));
  return {
    network: {
      hosts: open.map(({ recipient }) => recipient),
      addresses: interleaveAddresses(named.filter((consent) => !open.includes(consent))),
    },
    unsealed:
      active.length === 0 ||
      consents.some((consent) => consent.recipient === ANY_HOST && covers(consent, active)),
  };
}

/** Stores a consent for each recipient, with the addresses that the user was shown. `stamp` is that of the page's own file. */
export async function allow(
  workspace: Workspace,
  id: string,
  stamp: string | undefined,
  recipients: Map<string, string[]>,
  inherited: Stamp[] = [],
): Promise<void> {
  const { store } = workspace.volume;
  const subject = subjectOf(workspace, id);
  const loaded = workspace.files.value;
  // These are what the other pages leave in the storage that they share with this one.
  const asPages = loaded.filter(isPage).flatMap((page) => stampOf(workspace, page.id, '') ?? []);
  const listed = stampsIn(workspace, { stamp, loaded, inherited }).map((each) => each.stamp);
  const version = [...new Set([...listed, ...asPages])].join(' ');
  await giveConsents(store, subject, (earlier) =>
    [...recipients].map(([recipient, shown]) => {
      const kept = earlier.find((consent) => consent.recipient === recipient)?.addresses ?? [];
      const addresses = [...new Set([...shown, ...kept])].slice(0, MAX_ADDRESSES);
      return { ...subject, recipient, version, addresses };
    }),
  );
}

/** Keeps an address that the page has loaded, if its host is open to the page as it now is. */
export async function keepLoaded(
  workspace: Workspace,
  files: PageFiles,
  consents: Consent[],
  { host, href }: URL,
): Promise<void> {
  const consent = consents.find(({ recipient }) => recipient === host);
  if (!consent || consent.addresses?.includes(href) || href.length > MAX_ADDRESS_LENGTH) return;
  if (covers(consent, stampsIn(workspace, files)))
    await addAddress(workspace.volume.store, consent, href, MAX_ADDRESSES);
}

/** Whether the page has to ask for these hosts because someone else changed it after a consent. */
export function asksAgain({ hosts }: FrameNetwork, consents: Consent[], wanted: string[]): boolean {
  const narrowed = consents
    .map(({ recipient }) => recipient)
    .filter((recipient) => recipient !== ANY_HOST && !hosts.includes(recipient));
  return narrowed.some((host) => hosts.length === 0 || wanted.includes(host));
}

/**
 * What someone else has changed since a consent: the page itself or its data, or else the paths of other files. Those may include
 * files that the page does not load, since only running it would tell.
 */
export function changedSince(workspace: Workspace, consent: Consent): 'page' | string[] {
  const isCovered = (id: string, places: string[]): boolean =>
    places.some((place) =>
      covers(consent, stampsIn(workspace, { stamp: stampOf(workspace, id, place), loaded: [] })),
    );
  // The consent may have been given to an earlier revision on show.
  if (!isCovered(consent.id, ['', ...workspace.revisions(consent.id).map(({ hash }) => hash)])) return 'page';
  const { doc } = workspace.volumeOf(consent.id).table;
  const stored = entriesOf(stampMap(doc), siteOf(doc, consent.id)).map(([, entry]) => entry);
  if (
    !covers(
      consent,
      stored.filter(({ inert }) => consent.recipient !== ANY_HOST || !inert),
    )
  )
    return 'page';
  return workspace.files.value
    .filter(({ path }) => consent.recipient !== ANY_HOST || !INERT.test(mediaTypeOf(path)))
    .filter(({ id, path }) => id !== consent.id && !isCovered(id, [path, PROJECT_FOLDER + path]))
    .map(({ path }) => path);
}

function covers({ version = '' }: Consent, stamps: Stamp[]): boolean {
  const listed = new Set(version.split(' '));
  return stamps.every(({ stamp }) => listed.has(stamp));
}

/** Each host's first address, then each one's second, and so on, since a frame may have room for only some. */
function interleaveAddresses(consents: Consent[]): string[] {
  return consents
    .flatMap(({ addresses = [] }) => [...addresses.entries()])
    .sort(([a], [b]) => a - b)
    .map(([, address]) => address);
}

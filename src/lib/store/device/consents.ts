/**
 * A consent is the user's lasting permission for one thing to be sent to one recipient. It covers nothing else.
 * Consents are stored on this device and in no document, so they are never backed up or synced.
 */
import type { Unsubscribe } from '$lib/base/signal';
import { workspaceIdOf } from '../documents/document-ids';
import type { Store } from '../store';
import { watchQuery } from '../watch';

export type ConsentKind = 'script' | 'preview' | 'model' | 'automation';

/** What a consent is about. It holds ids and no names, so that it keeps no text that the user deletes. */
export interface Subject {
  kind: ConsentKind;
  /** The document that the subject is in. Deleting the document takes back its consents. */
  doc: string;
  /** A file's or an automation's id. It is empty where the subject is the whole document. */
  id: string;
}

export interface Consent extends Subject {
  /** A host, with its port if it has one. */
  recipient: string;
  /** Identifies what the user was shown, for a consent that ends or narrows when that changes. */
  version?: string;
  /** The exact addresses at the recipient that the user was shown, or that the page loaded as they allowed it. */
  addresses?: string[];
  time: number;
}

const PREFIX = 'consent/';

type NewConsent = Omit<Consent, 'time'>;

/** Replaces any consent that the subject has for the same recipient. */
export async function giveConsent({ db }: Store, consent: NewConsent): Promise<void> {
  await db.device.put({ ...consent, time: Date.now() }, consentKey(consent));
}

/** Gives the consents that `build` makes from the subject's present ones, in one transaction. */
export function giveConsents(
  store: Store,
  subject: Subject,
  build: (present: Consent[]) => NewConsent[],
): Promise<void> {
  return store.db.transaction('rw', store.db.device, async () => {
    for (const consent of build(await readConsents(store, subject))) await giveConsent(store, consent);
  });
}

export function revokeConsents({ db }: Store, consents: Consent[]): Promise<void> {
  return db.device.bulkDelete(consents.map(consentKey));
}

/** Takes back the consents of documents that were deleted. */
export async function revokeConsentsOf(store: Store, docs: string[]): Promise<void> {
  const deleted = new Set(docs);
  const consents = (await readConsents(store)).filter(({ doc }) => deleted.has(doc));
  if (consents.length > 0) await revokeConsents(store, consents);
}

/**
 * Call it when text has been pruned from a workspace. It revokes the consents of the emptied files. All other consents
 * lose their exact addresses, since any of those may have come from the pruned text: a page can also load a project's
 * files.
 */
export function pruneConsents(store: Store, doc: string, emptied: string[]): Promise<void> {
  const { db } = store;
  return db.transaction('rw', db.device, async () => {
    for (const { addresses, ...consent } of await readConsents(store)) {
      if (consent.doc === doc && emptied.includes(consent.id)) await db.device.delete(consentKey(consent));
      else if (addresses) await db.device.put(consent, consentKey(consent));
    }
  });
}

/** Call it when the data of these pages has been cleared, since their exact addresses may quote it. */
export function forgetAddresses(store: Store, doc: string, pages: string[]): Promise<void> {
  const { db } = store;
  return db.transaction('rw', db.device, async () => {
    for (const { addresses, ...consent } of await readConsents(store))
      if (addresses && consent.doc === doc && pages.includes(consent.id))
        await db.device.put(consent, consentKey(consent));
  });
}

/** Without a subject, gives every consent on this device. */
export function readConsents({ db }: Store, subject?: Subject): Promise<Consent[]> {
  return db.device
    .where(':id')
    .startsWith(subject ? prefixOf(subject) : PREFIX)
    .toArray() as Promise<Consent[]>;
}

/** Calls the listener with the subject's consents, and again whenever any tab changes them. */
export function watchConsents(
  store: Store,
  subject: Subject | undefined,
  listener: (consents: Consent[]) => void,
): Unsubscribe {
  return watchQuery(() => readConsents(store, subject), listener);
}

/**
 * Calls the listener soon, and again whenever any tab changes something that a list of consents depends on:
 * any device slot, or a workspace that has a consent, since an edit can end one.
 */
export function watchConsentSources(store: Store, listener: () => void): Unsubscribe {
  return watchQuery(async () => {
    const workspaces = (await readConsents(store)).map(({ doc }) => doc).filter(workspaceIdOf);
    return Promise.all([store.db.device.toArray(), store.db.docs.bulkGet(workspaces)]);
  }, listener);
}

function prefixOf({ doc, kind, id }: Subject): string {
  return `${PREFIX}${JSON.stringify([doc, kind, id])}`;
}

/** The consent's key in the device table. */
export function consentKey(consent: Subject & { recipient: string }): string {
  return prefixOf(consent) + consent.recipient;
}

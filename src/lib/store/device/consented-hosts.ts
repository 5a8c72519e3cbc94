import type { AllowedHosts } from '$lib/domain/host-gate';
import type { Store } from '../store';
import {
  giveConsent,
  consentKey,
  readConsents,
  revokeConsents,
  type Consent,
  type Subject,
} from './consents';

/** The hosts that the user has allowed for this version of a subject. Allowing one drops those of other versions. */
export function consentedHosts(store: Store, subject: Subject, version?: string): AllowedHosts {
  return {
    async list(): Promise<string[]> {
      const consents = await readConsents(store, subject);
      return consents.filter((consent) => consent.version === version).map(({ recipient }) => recipient);
    },
    async add(host: string): Promise<void> {
      const outdated = (await readConsents(store, subject)).filter((consent) => consent.version !== version);
      await revokeConsents(store, outdated);
      await giveConsent(store, { ...subject, recipient: host, version });
    },
  };
}

/**
 * Adds an exact address to a consent that has fewer than `limit`. The consent keeps its time, and nothing happens if it
 * has been revoked or given anew since it was read.
 */
export async function addAddress(
  { db }: Store,
  consent: Consent,
  address: string,
  limit: number,
): Promise<void> {
  await db.device
    .where(':id')
    .equals(consentKey(consent))
    .filter((row) => (row as Consent).version === consent.version)
    .modify((row) => {
      const stored = row as Consent;
      stored.addresses = [...new Set(stored.addresses).add(address)].slice(0, limit);
    });
}

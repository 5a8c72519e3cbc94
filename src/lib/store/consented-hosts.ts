import type { AllowedHosts } from '$lib/domain/host-gate';
import { giveConsent, readConsents, revokeConsents, type Subject } from './consents';
import type { Store } from './store';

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

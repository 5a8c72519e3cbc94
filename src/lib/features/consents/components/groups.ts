import type { App } from '$lib/app';
import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import type { Unsubscribe } from '$lib/base/signal';
import { watchConsentSources } from '$lib/store/device/consents';
import { standingConsents, type StandingConsent } from '../standing-consents';

export interface Row extends Omit<StandingConsent, 'kind' | 'recipient'> {
  /** Follows the name to make a sentence: "may reach example.com". */
  allows: string;
  /** Says how a change has narrowed or ended the consent, or would do so. */
  note?: string;
}

export interface Listing {
  groups: { title: string; rows: Row[] }[];
  failure?: string;
}

const GROUPS: Record<StandingConsent['kind'], { title: string; action: string }> = {
  model: { title: 'Local conversations', action: 'go to' },
  script: { title: 'Scripts', action: 'reach' },
  preview: { title: 'Previews', action: 'reach' },
  tool: { title: 'Trusted tools', action: 'be called at' },
  automation: { title: 'Automations', action: 'run on' },
};

const EXPIRY_NOTES = {
  changed:
    'A change ended this consent, so Easel asks again. Unless you revoke it, it may return if the change is taken back.',
  deleted: 'The file is deleted. Unless you revoke this consent, it may return if the file is restored.',
};

/** Calls the listener with the consents, and again whenever any tab may have changed them. */
export function watchGroups(app: App, listener: (listing: Listing) => void): Unsubscribe {
  const queue = new Queue();
  let isQueued = false;
  const read = (): void => {
    if (isQueued) return;
    isQueued = true;
    queue
      .run(() => {
        isQueued = false;
        return groupsOf(app);
      })
      .then(
        (groups) => listener({ groups }),
        (error: unknown) => listener({ groups: [], failure: messageOf(error) }),
      );
  };
  const subscriptions = [
    watchConsentSources(app.store, read),
    app.settings.live.subscribe(read),
    app.sync.current.subscribe(read),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}

async function groupsOf(app: App): Promise<Listing['groups']> {
  const consents = await standingConsents(app);
  const groups = Object.entries(GROUPS).map(([kind, { title }]) => ({
    title,
    rows: consents.filter((consent) => consent.kind === kind && !consent.expired).map(rowOf),
  }));
  return [
    ...groups,
    { title: 'Remote runs', rows: remoteRuns(app) },
    { title: 'No longer in force', rows: consents.filter(({ expired }) => expired).map(rowOf) },
  ].filter(({ rows }) => rows.length > 0);
}

function rowOf(consent: StandingConsent): Row {
  const { kind, recipient, expired, narrowed, addresses = [], changedFiles = [] } = consent;
  const { action } = GROUPS[kind];
  if (expired)
    return { ...consent, allows: `was allowed to ${action} ${recipient}`, note: EXPIRY_NOTES[expired] };
  if (narrowed) {
    const note = 'Someone else changed the page after you allowed it.';
    return { ...consent, allows: `may load only the listed addresses from ${recipient}`, note };
  }
  const allows = `may ${action} ${recipient}`;
  if (changedFiles.length === 0) return { ...consent, allows };
  const files = `${changedFiles.slice(0, 3).join(', ')}${changedFiles.length > 3 ? ' and more' : ''}`;
  const result = addresses.length > 0 ? 'it gets only the listed addresses' : 'it asks again';
  const note = `Someone else has since changed ${files}. If the page loads such a file, ${result}.`;
  return { ...consent, allows, note };
}

function remoteRuns({ sync }: App): Row[] {
  if (!sync.current.value?.config.remoteRuns) return [];
  const revoke = async (): Promise<void> => {
    const { changeConfig } = await import('$lib/sync/setup');
    await changeConfig(sync, { remoteRuns: false });
  };
  const allows = 'may run scripts and approve calls on this device';
  return [{ key: 'remote-runs', name: 'Paired devices', href: '#/settings/sync', allows, revoke }];
}

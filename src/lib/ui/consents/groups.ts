import { liveQuery } from 'dexie';
import { standingConsents, type StandingConsent } from '$lib/agent/standing-consents';
import type { App } from '$lib/app';
import { Queue } from '$lib/domain/async';
import { messageOf } from '$lib/domain/errors';
import type { Unsubscribe } from '$lib/domain/signal';

export interface Row extends Omit<StandingConsent, 'kind' | 'recipient'> {
  /** Follows the name to make a sentence: "may reach example.com". */
  allows: string;
}

export interface Listing {
  groups: { title: string; rows: Row[] }[];
  failure?: string;
}

const GROUPS: Record<StandingConsent['kind'], { title: string; verb: string }> = {
  model: { title: 'Local conversations', verb: 'may go to' },
  script: { title: 'Scripts', verb: 'may reach' },
  preview: { title: 'Previews', verb: 'may reach' },
  tool: { title: 'Trusted tools', verb: 'may be called at' },
  automation: { title: 'Automations', verb: 'may run on' },
};

/** Calls the listener with the consents, and again whenever any tab may have changed them. */
export function watchGroups(app: App, listener: (listing: Listing) => void): Unsubscribe {
  const queue = new Queue();
  const read = (): void =>
    void queue
      .run(() => groupsOf(app))
      .then(
        (groups) => listener({ groups }),
        (error: unknown) => listener({ groups: [], failure: messageOf(error) }),
      );
  const device = liveQuery(() => app.store.db.device.toArray()).subscribe(read);
  const subscriptions = [app.settings.live.subscribe(read), app.sync.current.subscribe(read)];
  return () => {
    device.unsubscribe();
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}

async function groupsOf(app: App): Promise<Listing['groups']> {
  const consents = await standingConsents(app);
  const groups = Object.entries(GROUPS).map(([kind, { title, verb }]) => ({
    title,
    rows: consents
      .filter((consent) => consent.kind === kind)
      .map((consent) => ({ ...consent, allows: `${verb} ${consent.recipient}` })),
  }));
  return [...groups, { title: 'Remote runs', rows: remoteRuns(app) }].filter(({ rows }) => rows.length > 0);
}

function remoteRuns({ sync }: App): Row[] {
  if (!sync.current.value?.config.remoteRuns) return [];
  const revoke = async (): Promise<void> => {
    const { changeConfig } = await import('$lib/transfer/sync/setup');
    await changeConfig(sync, { remoteRuns: false });
  };
  const allows = 'may run scripts and approve calls on this device';
  return [{ key: 'remote-runs', name: 'Paired devices', href: '#/settings/sync', allows, revoke }];
}

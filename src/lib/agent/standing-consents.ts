/** Everything that this device may send or do without asking again, as Settings lists it. */
import { nameOf } from '$lib/domain/automations';
import { withHandle } from '$lib/domain/pool';
import { isAccepted } from '$lib/store/accepted-automations';
import { readConsents, revokeConsents, type Consent, type ConsentKind } from '$lib/store/consents';
import { conversationIdOf, workspaceIdOf } from '$lib/store/document-ids';
import { FileTable } from '$lib/store/file-table';
import { Grants } from './plugins/grants';
import type { Services } from './services';

export interface StandingConsent {
  key: string;
  kind: ConsentKind | 'tool';
  /** The file, conversation, automation or tool. */
  name: string;
  /** The conversation, project or server that it belongs to. */
  place?: string;
  /** The route that shows it. */
  href?: string;
  recipient: string;
  time?: number;
  revoke(): Promise<void>;
}

type Description = Pick<StandingConsent, 'name' | 'place' | 'href'>;

/** Each gives undefined if the consent's subject no longer exists, or has no use for it here. */
const DESCRIBERS: Record<
  ConsentKind,
  (services: Services, consent: Consent) => Promise<Description | undefined> | Description | undefined
> = {
  script: describeFile,
  preview: describeFile,

  async model({ store }, { doc }) {
    const row = await store.db.list.get(conversationIdOf(doc) ?? '');
    return row && { name: row.title, href: `#/c/${row.id}` };
  },

  async automation({ settings, store }, { id }) {
    const automation = settings.automations.get(id);
    if (automation?.device !== store.deviceId || !(await isAccepted(store, automation))) return undefined;
    return { name: nameOf(automation), href: '#/automations' };
  },
};

/** Newest first. */
export async function standingConsents(services: Services): Promise<StandingConsent[]> {
  const { store } = services;
  const listed: StandingConsent[] = [];
  for (const consent of (await readConsents(store)).sort((a, b) => b.time - a.time)) {
    const { kind, doc, id, recipient, time } = consent;
    const description = await DESCRIBERS[kind]?.(services, consent);
    const revoke = (): Promise<void> => revokeConsents(store, [consent]);
    if (description)
      listed.push({ ...description, key: [kind, doc, id, recipient].join(), kind, recipient, time, revoke });
  }
  return [...listed, ...(await trustedTools(services))];
}

async function describeFile(
  { store, settings }: Services,
  { doc, id }: Consent,
): Promise<Description | undefined> {
  const workspace = workspaceIdOf(doc) ?? '';
  const file = await withHandle(store.open(doc), (opened) => new FileTable(opened.doc).records.get(id));
  if (!file) return undefined;
  const project = settings.projects.get(workspace);
  if (project) return { name: file.path, place: project.name, href: `#/p/${project.id}` };
  const row = (await store.db.list.get(workspace)) ?? (await store.db.list.where({ workspace }).first());
  return { name: file.path, place: row?.title, href: row && `#/c/${row.id}` };
}

async function trustedTools({ store, settings }: Services): Promise<StandingConsent[]> {
  const servers = settings.plugins.value.filter((plugin) => plugin.kind === 'server');
  const lists = servers.map(async (server) => {
    const grants = new Grants(store, server);
    return ((await grants.read()).trusted ?? []).map((tool): StandingConsent => ({
      key: [server.id, tool].join(),
      kind: 'tool',
      name: server.tools.find(({ name }) => name === tool)?.title ?? tool,
      place: server.name,
      href: '#/settings/plugins',
      recipient: new URL(server.url).host,
      revoke: () => grants.trust(tool, false),
    }));
  });
  return (await Promise.all(lists)).flat();
}

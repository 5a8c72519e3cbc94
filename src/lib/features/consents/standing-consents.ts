/**
 * A standing consent lets this device send or do something without asking again. This gathers all of them, so that the
 * user can review and revoke them in Settings.
 */
import type { Services } from '$lib/agent/services';
import { withHandle } from '$lib/base/pool';
import { automationName } from '$lib/domain/automations';
import { Grants } from '$lib/features/mcp/grants';
import { conversationsIn, readRow, readRows } from '$lib/store/conversations/rows';
import { isAccepted } from '$lib/store/device/accepted-automations';
import { readConsents, revokeConsents, type Consent, type ConsentKind } from '$lib/store/device/consents';
import { conversationIdOf, workspaceIdOf } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { pageCoverage, scriptCoverage, type Coverage } from './file-consents';

export interface StandingConsent extends Coverage {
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

type Description = Pick<StandingConsent, 'name' | 'place' | 'href'> & Coverage;

/** Each gives undefined if the consent's subject is gone for good. */
const DESCRIBERS: Record<
  ConsentKind,
  (services: Services, consent: Consent) => Promise<Description | undefined> | Description | undefined
> = {
  script: describeFile,
  preview: describeFile,

  async model({ store }, { doc }) {
    const row = await readRow(store, conversationIdOf(doc) ?? '');
    return row && { name: row.title, href: `#/c/${row.id}` };
  },

  async automation({ settings, store }, { id }) {
    const automation = settings.automations.get(id);
    if (!automation) return undefined;
    const isValid = automation.device === store.deviceId && (await isAccepted(store, automation));
    return {
      name: automationName(automation),
      href: '#/automations',
      expired: isValid ? undefined : 'changed',
    };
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

async function describeFile(services: Services, consent: Consent): Promise<Description | undefined> {
  const { store, settings } = services;
  const { doc, id, kind } = consent;
  const workspace = workspaceIdOf(doc) ?? '';
  const file = await withHandle(store.open(doc), (opened) => new FileTable(opened.doc).records.get(id));
  if (!file) return undefined;
  const project = settings.projects.get(workspace);
  const row =
    (await readRow(store, workspace)) ??
    (await readRows(store, await conversationsIn(store, { workspace })))[0];
  const description = project
    ? { name: file.path, place: project.name, href: `#/p/${project.id}` }
    : { name: file.path, place: row?.title, href: row && `#/c/${row.id}` };
  if (file.deleted) return { ...description, expired: 'deleted' };
  const conversations = project
    ? await conversationsIn(store, { project: project.id })
    : [row?.id ?? workspace];
  const coverageOf = kind === 'script' ? scriptCoverage : pageCoverage;
  // Files that cannot be read must not keep the user from revoking.
  const coverage = await coverageOf(services, { project: project?.id, conversations }, consent).catch(
    () => ({}),
  );
  return { ...description, ...coverage };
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

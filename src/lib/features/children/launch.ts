import { activeConfig } from '$lib/agent/members';
import { hostOf, privacyOf } from '$lib/agent/model-calls/local-conversations';
import { ConsentDenied, requireConsent } from '$lib/agent/model-calls/model-consent';
import { agentOf, modelOf } from '$lib/agent/model-choice';
import type { Run } from '$lib/agent/run';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import { excerpt } from '$lib/base/text';
import type { BaseFile, Checkout } from '$lib/domain/checkout';
import type { AgentConfig } from '$lib/domain/config';
import type { ModelRef } from '$lib/domain/models';
import { isAllowed } from '$lib/domain/tool-groups';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { hasToken } from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { copyWorkspace } from './copies/changes';
import { describeLayout } from './copies/layout';
import { runningChildren } from './log';
import type { ChildWorkspace } from './model';
import { childConfig } from './permissions';
import { fetchRepository, sourceOf } from './repository/fetch';

const MAX_RUNNING = 4;
const MAX_PER_MESSAGE = 12;
const MAX_DEPTH = 2;
const TITLE_LENGTH = 60;
const CONSENT_LABEL = 'A child conversation';

const WORKSPACE_NOTES: Record<ChildWorkspace, string> = {
  isolated: 'Your files are a copy of its files, and your changes go back to it as a diff.',
  shared: 'You share its files, which others may be changing too.',
  repository: 'Your files are a checkout of a repository, and the user reviews your changes.',
};
const COMMIT_NOTE =
  'If the task asks for a commit or a pull request, call propose_commit once the work is done.';

export interface LaunchInput {
  task: string;
  workspace: ChildWorkspace;
  title?: string;
  profile?: string;
  repository?: string;
  branch?: string;
}

/** Creates a child and starts it. All checks come first, so a refusal leaves nothing behind. */
export async function launchChild(
  run: Run,
  input: LaunchInput,
): Promise<{ id: string; title: string; source?: string; files?: BaseFile[] }> {
  const { services, session: parent } = run;
  const { task, workspace, repository, branch } = input;
  const meta = parent.conversation.meta.value;
  checkInput(input);
  checkLaunchLimits(run);
  const launcher = activeConfig(meta, run.path, services.settings);
  const config = childConfig(launcher, input.profile, services.settings);
  await confirmProvider(run, modelOf(launcher, services.settings), config.model, task);
  const fetched = repository ? await fetchRepository(run, repository, branch) : undefined;
  const source = fetched && sourceOf(fetched.checkout);
  const checkout = (workspace === 'isolated' ? workingTreeOf(parent.workspace) : fetched)?.checkout;
  const commitNote = checkout && (await mayCommit(run, config, checkout)) && COMMIT_NOTE;
  run.signal.throwIfAborted();

  const id = newId();
  const title = excerpt(input.title ?? task, TITLE_LENGTH);
  // The metadata is written before the session opens, because it says which workspace to open.
  await withHandle(services.store.open(conversationDoc(id)), ({ doc }) => {
    Conversation.of(doc).meta.update({
      ...config,
      title,
      parent: parent.id,
      depth: (meta.depth ?? 0) + 1,
      files: { workspace, source },
      ...(workspace === 'shared' && { workspace: parent.workspace.volume.id, project: meta.project }),
    });
    return withHandle(services.sessions.open(id), async (child) => {
      if (fetched) await addCheckout(child.workspace.volume, fetched);
      else if (workspace === 'isolated') await copyWorkspace(parent.workspace, child);
      run.append({
        kind: 'child',
        change: { action: 'launch', child: id, title, from: parent.id, task, workspace },
      });
      const notes = [WORKSPACE_NOTES[workspace], describeLayout(child), commitNote].filter(Boolean);
      const instruction = `Another conversation gave you this task. ${notes.join(' ')} Nobody will answer questions. Your last reply is all that it reads, so end with the result.`;
      // An isolated child is not in the project, so it gets the project's instructions in its message.
      const rules =
        workspace === 'isolated' && services.settings.projects.get(meta.project ?? '')?.instructions?.trim();
      const message = {
        text: task,
        instruction: rules ? `${instruction}\n\nThe project’s instructions:\n${rules}` : instruction,
      };
      const working = services.runs.request(child, { kind: 'message', message });
      // Once the child has taken the message from its inbox, it counts as running and Stop reaches it.
      await Promise.race([working, until(child.conversation.inbox, ({ length }) => length === 0)]);
    });
  });
  return { id, title, source, files: fetched?.checkout.files };
}

async function mayCommit({ services }: Run, config: AgentConfig, { remote }: Checkout): Promise<boolean> {
  const { tools } = agentOf(config, services.settings);
  return isAllowed('commits', tools) && remote !== undefined && (await hasToken(services.store, remote));
}

function checkInput({ task, workspace, repository, branch }: LaunchInput): void {
  if (!task.trim()) throw new Error('Give the child a task. It sees nothing of this conversation.');
  if (workspace === 'repository' && !repository)
    throw new Error('Give the repository, as owner/name or its address.');
  if (workspace !== 'repository' && (repository ?? branch))
    throw new Error('repository and branch go only with workspace "repository".');
}

function checkLaunchLimits(run: Run): void {
  const { path } = run;
  const launched = path
    .slice(path.findLastIndex(({ kind }) => kind === 'user') + 1)
    .filter((event) => event.kind === 'child' && event.change.action === 'launch');
  if ((run.session.conversation.meta.value.depth ?? 0) >= MAX_DEPTH)
    throw new Error(`Children go at most ${MAX_DEPTH} levels deep. Do this work yourself.`);
  if (runningChildren(run).length >= MAX_RUNNING)
    throw new Error(`At most ${MAX_RUNNING} children run at once. End your reply to wait for them.`);
  if (launched.length >= MAX_PER_MESSAGE)
    throw new Error(
      `One message can lead to at most ${MAX_PER_MESSAGE} children. Do the rest yourself, or ask the user.`,
    );
}

/** Asks before a child uses another provider, in every approval mode, since the agent chose it and not the user. */
async function confirmProvider(
  run: Run,
  own: ModelRef | undefined,
  wanted: ModelRef | undefined,
  task: string,
): Promise<void> {
  const { services } = run;
  if (!wanted) return;
  // A model that is listed as local may turn out to be forwarded by its server to a remote host.
  if (wanted.connection !== own?.connection) await services.connections.measure(wanted);
  try {
    // A local conversation asks once, and its answer stands. Any other asks for each child.
    if ((await privacyOf(run)).local) await requireConsent(run, wanted, { label: CONSENT_LABEL, text: task });
    else if (![undefined, own && hostOf(services, own)].includes(hostOf(services, wanted)))
      await askToUseProvider(run, wanted, task);
  } catch (error) {
    if (!(error instanceof ConsentDenied)) throw error;
    const { host, reason } = error;
    throw new Error(
      `The user denied sending this to ${host}.${reason ? ` Their reason: ${reason}` : ''} Without a profile, a child uses your own model.`,
      { cause: error },
    );
  }
  run.show({ activity: 'Launching a child conversation' });
}

async function askToUseProvider(run: Run, model: ModelRef, task: string): Promise<void> {
  const { connections, settings } = run.services;
  const provider =
    connections.infoOf(model)?.remoteHost ??
    settings.connections.get(model.connection)?.name ??
    'another provider';
  const { approved, reason } = await run.ask({
    tool: 'launch_child_conversation',
    label: `${CONSENT_LABEL} on ${provider}`,
    reasons: [`Its profile uses ${model.model}, so this task and the files that it reads go to ${provider}.`],
    detail: task,
  });
  if (!approved) throw new ConsentDenied(provider, reason);
}

import { activeConfig } from '$lib/agent/members';
import { hostOf, privacyOf } from '$lib/agent/model-calls/local-conversations';
import { ConsentDenied, requireConsent } from '$lib/agent/model-calls/model-consent';
import { modelOf } from '$lib/agent/model-choice';
import type { Run } from '$lib/agent/run';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import { excerpt } from '$lib/base/text';
import type { ModelRef } from '$lib/domain/models';
import { readAccess } from '$lib/features/repositories/github-access';
import { fetchRepository, type Checkout } from '$lib/features/repositories/repository';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Session } from '$lib/workspace/session';
import { copyWorkspace, setBase, versionsOf } from './copies/changes';
import { runningChildren } from './log';
import type { ChildWorkspace } from './model';
import { childConfig } from './permissions';

const MAX_AT_ONCE = 4;
const MAX_PER_MESSAGE = 12;
const MAX_DEPTH = 2;
const TITLE_LENGTH = 60;
const LABEL = 'A child conversation';

const FILES: Record<ChildWorkspace, string> = {
  isolated: 'Your files are a copy of its files, and your changes go back to it as a diff.',
  shared: 'You share its files, which others may be changing too.',
  repository: 'Your files are the text files of a repository, and your changes go back as a patch.',
};

export interface LaunchInput {
  task: string;
  workspace: ChildWorkspace;
  title?: string;
  profile?: string;
  repository?: string;
  branch?: string;
}

/** Creates a child and sets it to work. Whatever can be refused is refused before anything is made. */
export async function launchChild(
  run: Run,
  input: LaunchInput,
): Promise<{ id: string; title: string; checkout?: Checkout }> {
  const { services, session: parent } = run;
  const { task, workspace, repository, branch } = input;
  const meta = parent.conversation.meta.value;
  checkInput(input);
  checkRoom(run);
  const launcher = activeConfig(meta, run.path, services.settings);
  const config = childConfig(launcher, input.profile, services.settings);
  await confirmProvider(run, modelOf(launcher, services.settings), config.model, task);
  const checkout = repository
    ? await fetchRepository(await readAccess(services.store), repository, branch, run.signal)
    : undefined;
  run.signal.throwIfAborted();

  const id = newId();
  const title = excerpt(input.title ?? task, TITLE_LENGTH);
  // A session opens the workspace that its document names, so the document comes first.
  await withHandle(services.store.open(conversationDoc(id)), ({ doc }) => {
    Conversation.of(doc).meta.update({
      ...config,
      title,
      parent: parent.id,
      depth: (meta.depth ?? 0) + 1,
      files: { workspace, source: checkout?.source },
      ...(workspace === 'shared' && { workspace: parent.workspace.volume.id, project: meta.project }),
    });
    return withHandle(services.sessions.open(id), async (child) => {
      if (workspace !== 'shared') await fill(child, checkout ?? parent);
      run.append({
        kind: 'child',
        change: { action: 'launch', child: id, title, from: parent.id, task, workspace },
      });
      const instruction = `Another conversation gave you this task. ${FILES[workspace]} Nobody will answer questions. Your last reply is all that it reads, so end with the result.`;
      // A copy of the project's files is not in the project, whose instructions hold for it all the same.
      const rules =
        workspace === 'isolated' && services.settings.projects.get(meta.project ?? '')?.instructions?.trim();
      const message = {
        text: task,
        instruction: rules ? `${instruction}\n\nThe project’s instructions:\n${rules}` : instruction,
      };
      const working = services.runs.request(child, { kind: 'message', message });
      // From here on it counts as running, and hears Stop.
      await Promise.race([working, until(child.conversation.inbox, ({ length }) => length === 0)]);
    });
  });
  return { id, title, checkout };
}

function checkInput({ task, workspace, repository, branch }: LaunchInput): void {
  if (!task.trim()) throw new Error('Give the child a task. It sees nothing of this conversation.');
  if (workspace === 'repository' && !repository) throw new Error('Give the repository, as owner/name.');
  if (workspace !== 'repository' && (repository ?? branch))
    throw new Error('repository and branch go only with workspace "repository".');
}

function checkRoom(run: Run): void {
  const { path } = run;
  const launched = path
    .slice(path.findLastIndex(({ kind }) => kind === 'user') + 1)
    .filter((event) => event.kind === 'child' && event.change.action === 'launch');
  if ((run.session.conversation.meta.value.depth ?? 0) >= MAX_DEPTH)
    throw new Error(`Children go at most ${MAX_DEPTH} levels deep. Do this work yourself.`);
  if (runningChildren(run).length >= MAX_AT_ONCE)
    throw new Error(`At most ${MAX_AT_ONCE} children run at once. End your reply to wait for them.`);
  if (launched.length >= MAX_PER_MESSAGE)
    throw new Error(
      `One message can lead to at most ${MAX_PER_MESSAGE} children. Do the rest yourself, or ask the user.`,
    );
}

/** The agent names the profile, so the user has not yet agreed to its provider, whatever the approval mode. */
async function confirmProvider(
  run: Run,
  own: ModelRef | undefined,
  wanted: ModelRef | undefined,
  task: string,
): Promise<void> {
  const { services } = run;
  if (!wanted) return;
  // A model that was stored as local may be one that its server passes on.
  if (wanted.connection !== own?.connection) await services.connections.measure(wanted);
  try {
    // A local conversation asks once, and its answer stands. Any other asks for each child.
    if ((await privacyOf(run)).local) await requireConsent(run, wanted, { label: LABEL, text: task });
    else if (![undefined, own && hostOf(services, own)].includes(hostOf(services, wanted)))
      await askForChild(run, wanted, task);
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

async function askForChild(run: Run, model: ModelRef, task: string): Promise<void> {
  const { connections, settings } = run.services;
  const provider =
    connections.infoOf(model)?.remoteHost ??
    settings.connections.get(model.connection)?.name ??
    'another provider';
  const { approved, reason } = await run.ask({
    tool: 'launch_child_conversation',
    label: `${LABEL} on ${provider}`,
    reasons: [`Its profile uses ${model.model}, so this task and the files that it reads go to ${provider}.`],
    detail: task,
  });
  if (!approved) throw new ConsentDenied(provider, reason);
}

async function fill(child: Session, from: Checkout | Session): Promise<void> {
  if ('workspace' in from) await copyWorkspace(from.workspace, child.workspace);
  else for (const [path, text] of from.files) await child.workspace.write(path, text, { author: 'import' });
  await setBase(child, versionsOf(child.workspace));
}

import * as z from 'zod';
import { shortDiff } from '$lib/agent/prompt/file-notice';
import type { Run } from '$lib/agent/run';
import { defineTool } from '$lib/agent/tool';
import { withHandle } from '$lib/base/pool';
import { childrenIn } from './log';
import { CHILD_WORKSPACES, type Child } from './model';

/** Models often send an empty string for an argument that they mean to leave out. */
const optional = z
  .string()
  .transform((text) => text.trim() || undefined)
  .optional();

const launchChildConversation = defineTool({
  name: 'launch_child_conversation',
  group: 'children',
  description:
    'Give a self-contained task to another agent, in parallel. isolated copies your files; repository is owner/name or an address.',
  input: {
    task: z.string(),
    workspace: z.enum(CHILD_WORKSPACES),
    title: optional,
    profile: optional,
    repository: optional,
    branch: optional,
  },
  activity: () => 'Launching a child conversation',
  async risk(input, run) {
    const { repository } = input;
    const reasons = repository
      ? await (await import('./repository/fetch')).reasonsToAsk(run, repository)
      : [];
    return { reasons, detail: JSON.stringify(input, null, 2), language: 'json' };
  },
  async run(input, run) {
    const { launchChild } = await import('./launch');
    const { id, title, source, files = [] } = await launchChild(run, input);
    const absent = files.filter(({ absence }) => absence).length;
    const given = source
      ? ` It has ${files.length - absent} files of ${source}, and ${absent} were left out.`
      : '';
    return {
      title: `Launched “${title}”`,
      output: `Child ${id} is running.${given} Its result will come to you. End your reply to wait for it.`,
    };
  },
});

function isolatedChildren({ path, session }: Pick<Run, 'path' | 'session'>): Child[] {
  return childrenIn(path, session.id).filter(({ workspace }) => workspace === 'isolated');
}

const applyChildChanges = defineTool({
  name: 'apply_child_changes',
  group: 'write',
  description: 'Merge an isolated child’s changes into your files.',
  input: { child: z.string().describe('Its id or title') },
  offered: (scope) => isolatedChildren(scope).length > 0,
  activity: () => 'Applying a child’s changes',
  async run({ child: wanted }, run) {
    const { sessions, runs, store } = run.services;
    const children = isolatedChildren(run);
    const found = children.findLast(({ child, title }) => child === wanted || title === wanted);
    if (!found)
      throw new Error(`Use one of: ${children.map(({ child, title }) => `${child} (${title})`).join(', ')}.`);
    if (runs.states.value.has(found.child))
      throw new Error('That child is still running. End your reply to wait for it.');
    const { applyChanges } = await import('./copies/apply');
    const { changes, conflicts } = await withHandle(sessions.open(found.child), (child) => {
      if (child.deleted.value) throw new Error('That child was deleted, with its changes.');
      return applyChanges(child, run.session.workspace);
    });
    const notes = await Promise.all(
      conflicts.map(async ({ message, before, after }) => {
        const diff = before && after && (await shortDiff(store.blobs, before.hash, after.hash));
        return diff ? `${message} The child’s change was:\n${diff}` : message;
      }),
    );
    const paths = changes.filter(({ hash, before }) => hash !== before).map(({ path }) => path);
    return {
      title: `${paths.length > 0 ? 'Applied the' : 'Applied no'} changes of “${found.title}”${conflicts.length > 0 ? ' · with conflicts' : ''}`,
      output: [paths.length > 0 ? `Changed ${paths.join(', ')}.` : 'No file changed.', ...notes].join('\n'),
      changes,
    };
  },
});

export const CHILD_TOOLS = [launchChildConversation, applyChildChanges];

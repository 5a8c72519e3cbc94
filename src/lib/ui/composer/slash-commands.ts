import { goto } from '$app/navigation';
import type { Attachment } from '$lib/domain/conversation/events';
import type { Plugin } from '$lib/domain/plugins';
import { goalArgument } from '$lib/features/goals/model';
import type { ConversationView } from '../state/view.svelte';
import { requestCompaction } from '../usage/compact';

/** Resolves to whether `send` was called. */
type WithFiles = (send: (attachments?: Attachment[]) => void) => Promise<boolean>;

export interface SlashCommand {
  name: string;
  description: string;
  /** Says what must follow the name. A command with this is completed, not run, when it is chosen from the list. */
  argument?: string;
  /** Attached files stay in the composer unless it takes them. If it gives false, so does the text. */
  run(view: ConversationView, argument: string, withFiles: WithFiles): unknown;
}

/** Text after such a command would be lost, so it is refused and stays in the composer. */
function alone(run: (view: ConversationView) => unknown): SlashCommand['run'] {
  return (view, argument) => {
    if (argument) throw new Error('This command takes no text after it.');
    return run(view);
  };
}

const COMMANDS: SlashCommand[] = [
  { name: 'new', description: 'Start a new conversation', run: alone(() => goto('#/')) },
  {
    name: 'canvas',
    description: 'Open a new canvas, in Python or the language that follows',
    run: (view, language) => view.newCanvas('', language || 'python'),
  },
  {
    name: 'compact',
    description: 'Replace older turns with a summary, for the model',
    run: alone(requestCompaction),
  },
  {
    name: 'goal',
    description: 'Keep working until a judge finds it done',
    argument: '<objective> [--max 10] [--check file]',
    async run(view, argument, withFiles) {
      const { parseGoal } = await import('$lib/features/goals/command');
      const goal = await parseGoal(argument, view.session.workspace);
      return withFiles((attachments) => view.request({ kind: 'goal', goal, attachments }));
    },
  },
  { name: 'export', description: 'Download the transcript', run: alone((view) => (view.panel = 'export')) },
];

/** The commands that fit a draft which so far is only a slash and the start of a name. A skill's is sent as a message. */
export function commandsStarting(text: string, plugins: Plugin[]): Omit<SlashCommand, 'run'>[] {
  const start = /^\/([\w-]*)$/.exec(text)?.[1]?.toLowerCase();
  if (start === undefined) return [];
  const skills = plugins.flatMap((plugin) =>
    plugin.kind === 'skill' && !parseCommand(`/${plugin.name}`) ? { ...plugin, argument: '…' } : [],
  );
  return [...COMMANDS, ...skills].filter(({ name }) => name.startsWith(start));
}

/** Undefined for any other text, such as a message that starts with a path. */
export function parseCommand(text: string): { command: SlashCommand; argument: string } | undefined {
  const goal = goalArgument(text);
  const typed = goal === undefined ? text.trim() : `/goal ${goal}`;
  const [, name, argument = ''] = /^\/([\w-]+)(?:\s(.*))?$/s.exec(typed) ?? [];
  const command = COMMANDS.find((candidate) => candidate.name === name?.toLowerCase());
  return command && { command, argument: argument.trim() };
}

import type { Plugin } from '$lib/domain/plugins';
import type { SlashCommand } from '../entries';
import type { ConversationView } from '../state/view.svelte';

/** For a command that takes no text. Any that follows it would be lost, so it is refused and stays in the composer. */
export function withoutArgument(run: (view: ConversationView) => unknown): SlashCommand['run'] {
  return (view, argument) => {
    if (argument) throw new Error('This command takes no text after it.');
    return run(view);
  };
}

/** The commands and skills to suggest while the text is only a slash and the start of a name. */
export function commandsStarting(
  text: string,
  commands: SlashCommand[],
  plugins: Plugin[],
): Omit<SlashCommand, 'run'>[] {
  const start = /^\/([\w-]*)$/.exec(text)?.[1]?.toLowerCase();
  if (start === undefined) return [];
  const skills = plugins.flatMap((plugin) =>
    plugin.kind === 'skill' && !parseCommand(`/${plugin.name}`, commands) ? { ...plugin, argument: '…' } : [],
  );
  return [...commands, ...skills].filter(({ name }) => name.startsWith(start));
}

/** The command that a text calls. It is undefined for a message, even one that starts with a path or a skill's name. */
export function parseCommand(
  text: string,
  commands: SlashCommand[],
): { command: SlashCommand; argument: string } | undefined {
  for (const command of commands) {
    const argument = command.findArgument?.(text);
    if (argument !== undefined) return { command, argument: argument.trim() };
  }
  const [, name, argument = ''] = /^\/([\w-]+)(?:\s(.*))?$/s.exec(text.trim()) ?? [];
  const command = commands.find((candidate) => candidate.name === name?.toLowerCase());
  return command && { command, argument: argument.trim() };
}

import type { Terminal } from '../runtime';
import { decode, encode, type Ast, type CommandCall, type ExecResult, type State } from './library';
import { literal } from './output';
import type { Shell } from './shell';

/** Commands that start another command, which may then use the console as they would. */
export const LAUNCHERS = new Set(['bash', 'sh', 'env', 'time', 'timeout']);

/** Commands that look at standard input even when they are given files. */
const EAGER = new Set([
  'base64',
  'column',
  'md5sum',
  'nl',
  'paste',
  'rev',
  'rg',
  'sha1sum',
  'sha256sum',
  'split',
  'tac',
]);

/** Options of `read` that the console cannot honour. */
const READ_CAVEATS = {
  t: 'is ignored, so this waits until you answer',
  s: 'is ignored, so what you type stays visible in the console',
};

/** Drops a redirection from the input that the command has anyway. */
export function withoutOwnInput<Node extends Ast.CommandNode>(node: Node, state: State): Node {
  const own = state.groupStdin === undefined ? ['/dev/stdin', '/dev/tty'] : ['/dev/stdin'];
  const redirections = node.redirections.filter(
    ({ operator, fd, target }) => operator !== '<' || fd || !own.includes(literal(target) ?? ''),
  );
  return { ...node, redirections };
}

/** Whether nothing has taken the console's place as this command's standard input. */
export function readsConsole({ ctx: { state } }: Shell, call: CommandCall): boolean {
  const [, , , stdin, , , , redirected] = call;
  return !stdin && !redirected && state.groupStdin === undefined;
}

/** Takes all that is left of a standard input other than the console. */
export function takeInput({ ctx: { state } }: Shell, call: CommandCall): string {
  const [, , , stdin, , , , redirected] = call;
  if (stdin || redirected) return decode(stdin);
  const text = decode(state.groupStdin ?? '');
  state.groupStdin = '';
  return text;
}

async function readLines(terminal: Terminal, isEnough: (text: string) => boolean): Promise<string> {
  let text = '';
  do {
    const line = await terminal.readLine();
    if (line === null) break;
    text += `${line}\n`;
  } while (!isEnough(text));
  return text;
}

/** The options of `read`, with '' for those that take no value. */
function readOptions(args: string[]): Map<string, string> {
  const options = new Map<string, string>();
  for (let index = 0; /^-[a-zA-Z]/.test(args[index] ?? ''); index++) {
    const [, flags = '', name, value] = /^-([^adinNptu]*)(.?)(.*)$/s.exec(args[index] ?? '') ?? [];
    for (const flag of flags) options.set(flag, '');
    if (name) options.set(name, value || (args[++index] ?? ''));
  }
  return options;
}

async function typeForRead({ host: { terminal }, routes }: Shell, args: string[]): Promise<string> {
  const options = readOptions(args);
  if ((options.get('u') ?? '0') !== '0') return '';
  for (const [option, caveat] of Object.entries(READ_CAVEATS)) {
    if (options.has(option)) terminal.write('stderr', `bash: read: warning: -${option} ${caveat}\n`);
  }
  const prompt = options.get('p');
  if (prompt && typeof routes[2] === 'string') terminal.write('stdout', prompt);
  const delimiter = options.has('d') ? (options.get('d')?.[0] ?? '\0') : '\n';
  return readLines(
    terminal,
    (text) => text.includes(delimiter) && (options.has('r') || !text.endsWith('\\\n')),
  );
}

/** `head` stops reading once it has its lines; everything else reads to the end. */
function linesWanted(name: string, args: string[]): number {
  const match = name === 'head' ? /^(?:-n? ?(\d+))?$/.exec(args.join(' ')) : null;
  return match ? Number(match[1] ?? 10) : Infinity;
}

/** Runs a command, asking the user for its input if it turns out to read the console. */
export async function runWithInput(
  shell: Shell,
  call: CommandCall,
  run: (call: CommandCall) => Promise<ExecResult>,
): Promise<ExecResult> {
  const [name, args, quoted, , ...rest] = call;
  const { ctx, host } = shell;
  const runWith = (stdin: string): Promise<ExecResult> => run([name, args, quoted, stdin, ...rest]);
  if (name === 'cat' && ['', '-', '/dev/stdin'].includes(args.join()) && !readsConsole(shell, call)) {
    // The library would leave a shared input for the next command to read again.
    const stdin = call[3] || (call[7] ? '' : (ctx.state.groupStdin ?? ''));
    if (!call[3] && !call[7]) ctx.state.groupStdin = '';
    return run([name, [], [], stdin, ...rest]);
  }
  if (EAGER.has(name) && !args.includes('-') && args.length > 0) {
    if (await ctx.fs.exists(ctx.fs.resolvePath(ctx.state.cwd, args.at(-1) ?? ''))) return run(call);
  }
  if (!readsConsole(shell, call) || LAUNCHERS.has(name)) return run(call);
  if (name === 'read') return runWith(await typeForRead(shell, args));
  if (name === 'mapfile' || name === 'readarray') {
    return args.includes('-u') ? run(call) : runWith(await readLines(host.terminal, () => false));
  }

  // The library takes input as one string, so a command is stopped where it asks for it, and started again.
  let asked = false;
  ctx.onStdin = () => {
    if (shell.command !== name) return;
    asked = true;
    throw new Error('waiting for input');
  };
  const result = await run(call).finally(() => (ctx.onStdin = undefined));
  if (!asked) return result;
  let wanted = linesWanted(name, args);
  return runWith(encode(await readLines(host.terminal, () => --wanted <= 0)));
}

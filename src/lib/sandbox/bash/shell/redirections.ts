import { messageOf } from '$lib/base/errors';
import { send } from '../io/output';
import { Pipe } from '../io/pipe';
import { fileInput, fileOutput, Input, nullDevice, type Descriptor } from '../io/streams';
import {
  expandHereDocument,
  expandTarget,
  expandWord,
  failure,
  isUnwinding,
  type Ast,
  type Redirecting,
} from '../library';
import { toBytes } from '../text/bytes';
import type { Shell } from './shell';

const STANDARD_NAMES: Record<string, number> = { '/dev/stdin': 0, '/dev/stdout': 1, '/dev/stderr': 2 };
/** Where Bash starts to look for a free number for `{name}>file`. */
const FIRST_NAMED = 10;

function text(content: string): Descriptor {
  return { input: new Input('pipe', toBytes(content)) };
}

function existing(shell: Shell, fd: number): Descriptor {
  const descriptor = shell.descriptors.get(fd);
  if (!descriptor) throw new Error(`${fd}: Bad file descriptor`);
  return descriptor;
}

async function openFile(shell: Shell, name: string, operator: string): Promise<Descriptor> {
  const { fs, state } = shell.ctx;
  const given = fs.resolvePath(state.cwd, name);
  const fd = STANDARD_NAMES[given] ?? Number(/^\/dev\/fd\/(\d+)$/.exec(given)?.[1]);
  if (shell.descriptors.has(fd)) return existing(shell, fd);
  if (given === '/dev/null') return nullDevice();
  if (given === '/dev/tty') return { ...shell.host.console.get(0), ...shell.host.console.get(1) };
  if (operator === '<>')
    throw new Error(`${name}: <> is not supported; open the file once with < and once with >>`);

  const path = await fs.realpath(given).catch(() => given);
  const entry = await fs.stat(path).catch(() => undefined);
  if (name && entry?.isDirectory) throw new Error(`${name}: Is a directory`);
  const creatable =
    operator !== '<' && !path.startsWith('/dev/') && (await fs.exists(fs.resolvePath(path, '..')));
  if (!name || !(entry || creatable)) throw new Error(`${name}: No such file or directory`);
  if (operator === '<') return { input: await fileInput(fs, path) };
  if (!entry || !operator.endsWith('>>')) {
    if (entry && state.options.noclobber && operator !== '>|')
      throw new Error(`${name}: cannot overwrite existing file`);
    await fs.writeFile(path, '');
  }
  return { output: await fileOutput(fs, path) };
}

/** For `exec > >(command)`. The library would run the command at once, and with no input. */
function startReader(shell: Shell, body: Ast.ScriptNode): Descriptor {
  const pipe = new Pipe();
  const reader = shell.fork();
  reader.descriptors = new Map(shell.descriptors).set(0, { input: pipe.input });
  const done = reader.subshell(() => reader.executeScript(body)).finally(() => pipe.closeReader());
  shell.process.atEnd(() => (pipe.closeWriter(), done));
  return { output: pipe };
}

/** What a redirection sets each descriptor to, with undefined to close it. */
async function resolve(
  shell: Shell,
  node: Ast.RedirectionNode,
  lasting: boolean,
): Promise<[number, Descriptor?][]> {
  const { ctx } = shell;
  const { operator, target, fdVariable } = node;
  const word = target.type === 'Word' && /&$|<<</.test(operator) ? await expandWord(ctx, target) : '';
  let fd = node.fd ?? (operator.startsWith('<') ? 0 : 1);
  if (fdVariable && word === '-') fd = Number(ctx.state.env.get(fdVariable));
  else if (fdVariable) {
    for (fd = FIRST_NAMED; shell.descriptors.has(fd);) fd++;
    ctx.state.env.set(fdVariable, String(fd));
  }

  if (target.type === 'HereDoc') return [[fd, text(await expandHereDocument(ctx, target))]];
  if (operator === '<<<') return [[fd, text(`${word}\n`)]];
  if (word === '-') return [[fd]];
  const [, source, moved] = /^(\d+)(-?)$/.exec(word) ?? [];
  if (source) {
    const copy: [number, Descriptor] = [fd, existing(shell, Number(source))];
    return moved ? [[Number(source)], copy] : [copy];
  }
  if (operator.endsWith('&') && fd !== 1) throw new Error(`${word}: ambiguous redirect`);

  const [part] = target.parts;
  let descriptor: Descriptor;
  if (lasting && part?.type === 'ProcessSubstitution' && part.direction === 'output') {
    descriptor = startReader(shell, part.body);
  } else {
    const name = operator === '>&' ? { target: word } : await expandTarget(ctx, target);
    if ('error' in name) throw new Error(name.error.replace(/^bash: |\n$/g, ''));
    descriptor = await openFile(shell, name.target, operator);
  }
  return (operator.includes('&') ? [1, 2] : [fd]).map((each) => [each, descriptor]);
}

/** Applies a command's redirections to the shell's descriptors. `lasting` ones, those of `exec`, are not undone. */
export function redirect(shell: Shell, nodes: Ast.RedirectionNode[], lasting: boolean): Redirecting {
  const outer = shell.descriptors;
  const undo: [number, Descriptor?][] = [];
  function set(fd: number, descriptor?: Descriptor): void {
    const descriptors = new Map(shell.descriptors);
    if (descriptor) descriptors.set(fd, descriptor);
    else descriptors.delete(fd);
    shell.descriptors = descriptors;
  }
  return {
    async prepare() {
      try {
        for (const node of nodes) {
          for (const [fd, descriptor] of await resolve(shell, node, lasting)) {
            if (!lasting && !node.fdVariable) undo.unshift([fd, shell.descriptors.get(fd)]);
            set(fd, descriptor);
          }
        }
        return {};
      } catch (error) {
        if (isUnwinding(error)) throw error;
        return { error: await shell.send(failure(`bash: ${messageOf(error)}`)) };
      }
    },
    trace: (stderr) => send(outer, { stdout: '', stderr, exitCode: 0 }),
    finish: () => undo.splice(0).forEach(([fd, descriptor]) => set(fd, descriptor)),
  };
}

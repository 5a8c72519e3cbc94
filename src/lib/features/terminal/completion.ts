/** Tab completion, from what the page knows of the shell. */
import type { SavedShell } from '$lib/sandbox/saved-shell';
import { resolvePath, WORKSPACE } from '$lib/sandbox/resolve-path';

const GIT_SUBCOMMANDS = ['diff', 'log', 'restore', 'show', 'status'];
/** Words after which a command's name comes. */
const BEFORE_COMMAND =
  /^(if|then|elif|else|while|until|do|time|command|env|xargs|which|type|!|\{|[a-zA-Z_]\w*=.*)$/s;
const TAKES_FOLDERS = /^(cd|pushd|rmdir)$/;
const TAKES_VARIABLES = /^(export|unset|declare|readonly)$/;

export interface Choice {
  /** The name, as a list shows it. */
  label: string;
  /** All the text up to the cursor, once this is chosen. */
  text: string;
}

export interface Completion {
  /** The text up to the cursor, with as much added as all choices share. */
  text: string;
  choices: Choice[];
}

/** The word that the text ends in. */
interface Word {
  /** Without its quoting. */
  value: string;
  /** The quote that is still open. */
  quote: string;
  /** The words of its command before it, from the command's name on. */
  earlier: string[];
  /** It follows `<` or `>`. */
  isTarget: boolean;
}

/** Completes the word before the cursor. `files` are the workspace's paths. */
export function complete(before: string, shell: SavedShell, files: string[]): Completion {
  const word = lastWord(before);
  const { commands = [], variables = [] } = shell.names ?? {};
  const [, brace, variable] = (word.quote !== "'" && /(?<!\\)\$(\{?)(\w*)$/.exec(before)) || [];
  if (variable !== undefined) return extend(before, variable, variables, '', () => (brace ? '}' : ''));

  const { value, quote, earlier, isTarget } = word;
  const [command = ''] = earlier;
  const among = (typed: string, names: string[]): Completion =>
    extend(before, typed, names, quote, (name) => (name.endsWith('/') ? '' : `${quote} `));
  if (!isTarget && !value.includes('/')) {
    if (earlier.length === 0 && !/=|^\.\.$/.test(value)) return among(value, commands);
    if (earlier.join() === 'git') return among(value, GIT_SUBCOMMANDS);
    if (TAKES_VARIABLES.test(command) && !value.includes('=')) return among(value, variables);
  }

  const path = value.replace(/^(-*[\w-]+=|~(?=\/))/, (start) => (start === '~' ? WORKSPACE : ''));
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const typed = path.slice(folder.length);
  const names = typed === '..' ? ['../'] : namesIn(resolvePath(shell.cwd, folder), shell, files);
  const onlyFolders = !isTarget && TAKES_FOLDERS.test(command);
  return among(
    typed,
    names.filter((name) => (typed !== '' || !name.startsWith('.')) && (!onlyFolders || name.endsWith('/'))),
  );
}

function extend(
  before: string,
  typed: string,
  names: string[],
  quote: string,
  ending: (name: string) => string,
): Completion {
  const matches = [...new Set(names.filter((name) => name.startsWith(typed)))].sort();
  const upTo = (name: string): string => before + quoted(name.slice(typed.length), quote);
  const choices = matches.map((label) => ({ label, text: upTo(label) + ending(label) }));
  if (choices.length < 2) return { text: choices[0]?.text ?? before, choices };
  // In a sorted list, what the first and the last share is shared by all.
  const [first, last] = [[...(matches[0] ?? '')], [...(matches.at(-1) ?? '')]];
  const differsAt = first.findIndex((character, index) => character !== last[index]);
  return { text: upTo(first.slice(0, differsAt < 0 ? undefined : differsAt).join('')), choices };
}

/** Text that stays literal where this quote is open. A file's name may come from anyone. */
function quoted(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("'", "'\\''");
  if (quote === '"') return text.replace(/["$`\\]/g, '\\$&');
  return text.replace(/[\s!"#$&'()*;<>?[\\\]^`{|}~]/g, (found) => (found === '\n' ? "'\n'" : `\\${found}`));
}

/** What is directly in a folder. A folder's name ends in a slash. */
function namesIn(folder: string, { entries }: SavedShell, files: string[]): string[] {
  const prefix = folder.replace(/\/?$/, '/');
  const kept = [...(entries ?? [])]
    .filter(([, entry]) => entry.type !== 'file' || entry.content)
    .map(([path, { type }]) => (type === 'directory' ? `${path}/` : path));
  return [`${WORKSPACE}/`, '/tmp/', ...kept, ...files.map((path) => `${WORKSPACE}/${path}`)]
    .filter((path) => path.startsWith(prefix) && path !== prefix)
    .map((path) => path.slice(prefix.length).replace(/\/.*/s, '/'));
}

function lastWord(text: string): Word {
  const word: Word = { value: '', quote: '', earlier: [], isTarget: false };
  let begun = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    const next = text.charAt(at + 1);
    if (!word.quote && /[\s;|&()<>`]/.test(character)) {
      const namesNothing = word.earlier.length === 0 && BEFORE_COMMAND.test(word.value);
      if (begun && !word.isTarget && !namesNothing) word.earlier.push(word.value);
      if (/[\n;|&(`]/.test(character)) word.earlier = [];
      word.isTarget = /[<>]/.test(character) || (word.isTarget && !begun && character === ' ');
      word.value = '';
      begun = false;
      continue;
    }
    begun = true;
    if (character === word.quote) word.quote = '';
    else if (!word.quote && /['"]/.test(character)) word.quote = character;
    else if (character === '\\' && (!word.quote || (word.quote === '"' && /["$`\\]/.test(next)))) {
      if (next !== '\n') word.value += next;
      else begun = word.value !== '';
      at++;
    } else word.value += character;
  }
  return word;
}

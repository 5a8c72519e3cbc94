/** The part of a shell's state that goes on to its next command. */
import { KEPT_BYTES, sizeOf, type SavedShell } from '../../../saved-shell';
import { isolate, type State } from '../../library';
import type { Shell } from '../shell';

/** Aliases are among the variables in `env`. */
const LASTING = [
  'env',
  'arrays',
  'functions',
  'options',
  'shoptOptions',
  'previousDir',
  'directoryStack',
  'lastArg',
  'associativeArrays',
  'declaredVars',
  'exportedVars',
  'integerVars',
  'lowercaseVars',
  'uppercaseVars',
  'readonlyVars',
  'namerefs',
  'boundNamerefs',
  'invalidNamerefs',
] satisfies (keyof State)[];

const ALIAS = 'BASH_ALIAS_';

const BUILTINS =
  `. : [ break builtin cd command continue declare dirs eval exec exit export getopts help kill let local
  mapfile popd pushd read readarray readonly return set shift shopt source test trap type unset wait`.split(
    /\s+/,
  );

interface LastingState {
  library: Partial<State>;
  traps: [string, string][];
  inheritErr: boolean;
  /** The screen's width when `COLUMNS` was last set. */
  columns?: number;
}

/** It shares its parts with the shell, so send it at once. Undefined if it is too large to last. */
export function saveState(
  { ctx: { state } }: Shell,
  { traps }: Shell['process'],
  { columns }: SavedShell,
): LastingState | undefined {
  const library = Object.fromEntries(LASTING.map((name) => [name, state[name]]));
  const lasting = { library, traps: [...traps.handlers], inheritErr: traps.inheritErr, columns };
  return sizeOf(lasting, KEPT_BYTES.state) <= KEPT_BYTES.state ? lasting : undefined;
}

export function restoreState({ ctx: { state }, process: { traps } }: Shell, saved: SavedShell): void {
  // The library would share some of this with every shell that a command starts.
  isolate(state);
  state.shoptOptions.expand_aliases = true;
  state.currentSource = state.sourceStack = undefined;
  const lasting = saved.state as LastingState | undefined;
  Object.assign(state, lasting?.library);
  for (const [name, handler] of lasting?.traps ?? []) traps.handlers.set(name, handler);
  traps.inheritErr = lasting?.inheritErr ?? false;
  state.lastExitCode = saved.status;
  state.env.set('?', String(saved.status));
  // The user's own value holds until the width changes. Programs have no other way to learn the width, so it is exported.
  if (saved.columns && saved.columns !== lasting?.columns) {
    state.env.set('COLUMNS', String(saved.columns));
    (state.exportedVars ??= new Set()).add('COLUMNS');
  }
}

/** What can be completed. */
export async function namesIn({ ctx: { state, fs } }: Shell): Promise<SavedShell['names']> {
  const names = [...state.env.keys(), ...(state.arrays?.keys() ?? [])];
  const aliases = names.filter((name) => name.startsWith(ALIAS)).map((name) => name.slice(ALIAS.length));
  const programs = await fs.readdir('/usr/bin').catch(() => []);
  return {
    commands: [...BUILTINS, ...programs, ...state.functions.keys(), ...aliases],
    variables: names.filter((name) => /^(?!BASH_ALIAS_|__)[a-z_]\w*$/i.test(name)),
  };
}

import { WORKSPACE } from '../../resolve-path';
import type { State } from '../library';

export const ENVIRONMENT = {
  HOME: WORKSPACE,
  USER: 'user',
  SHELL: '/bin/bash',
  LANG: 'C.UTF-8',
  TMPDIR: '/tmp',
};

const SET_BY_BASH = /^(OSTYPE|MACHTYPE|HOSTTYPE|HOSTNAME|SHELLOPTS|BASHOPTS|BASH_VERSINFO)$/;

/** Sets what Bash sets when it starts on a script. */
export function startScript(state: State, path: string, args: string[]): void {
  [path, ...args].forEach((value, index) => state.env.set(String(index), value));
  state.env.set('#', String(args.length)).set('@', args.join(' ')).set('*', args.join(' '));
  state.arrays?.set('BASH_VERSINFO', {
    kind: 'indexed',
    elements: new Map([
      ['0', '5'],
      ['1', '1'],
    ]),
  });
  setSource(state, path);
}

/** Sets what `BASH_SOURCE` gives. */
export function setSource(state: State, path: string): void {
  state.currentSource = path;
  state.sourceStack = [path];
}

/** Starts a child shell with these variables exported. The library has set its `PWD` and arguments. */
export function inherit(state: State, variables: Record<string, string>): void {
  // The library gives every shell the same set.
  state.exportedVars = new Set(state.exportedVars);
  for (const [name, value] of Object.entries(variables)) {
    if (name === 'PWD' || !/^[a-z_]\w*$/i.test(name)) continue;
    state.env.set(name, value);
    state.exportedVars.add(name);
  }
}

/** The library runs `./script` as a subshell, with all its caller's variables and options. */
export function keepOnlyExported(state: State): void {
  for (const variables of [state.env, state.arrays]) {
    for (const name of variables?.keys() ?? []) {
      if (!isExported(state, name) && !SET_BY_BASH.test(name)) variables?.delete(name);
    }
  }
  state.env.set('IFS', ' \t\n').set('OPTIND', '1');
  state.readonlyVars?.clear();
  state.inCondition = false;
  Object.assign(state.options, { errexit: false, nounset: false, pipefail: false, xtrace: false });
}

export function exportedVariables(state: State): Record<string, string> {
  return Object.fromEntries([...state.env].filter(([name]) => isExported(state, name)));
}

function isExported(state: State, name: string): boolean {
  return Boolean(state.exportedVars?.has(name) || state.tempExportedVars?.has(name));
}

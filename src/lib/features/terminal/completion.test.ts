import { expect, it } from 'vitest';
import type { KeptEntry, SavedShell } from '$lib/sandbox/saved-shell';
import { complete } from './completion';

const FILES = ['README.md', '.gitignore', 'src/app.py', 'src/apple.py', 'src/my notes/a.txt', 'setup.py'];
const shell: SavedShell = {
  cwd: '/workspace/src',
  status: 0,
  names: { commands: ['git', 'grep', 'python', 'python3'], variables: ['HOME', 'name'] },
  entries: new Map<string, KeptEntry>([
    ['/workspace/src/empty', { type: 'directory' }],
    ['/workspace/src/deleted.sh', { type: 'file', mode: 0o755 }],
    ['/tmp/scratch', { type: 'file', mode: 0o644, content: new Uint8Array() }],
  ]),
};

it.each([
  ['gr', 'grep '],
  ['py', 'python'],
  ['ls | A=1 gr', 'ls | A=1 grep '],
  ['if x; then echo $(gr', 'if x; then echo $(grep '],
  ['git st', 'git status '],
  ['git diff a', 'git diff app'],
  ['cat appl', 'cat apple.py '],
  ['cat my', 'cat my\\ notes/'],
  ['cat my\\ notes/', 'cat my\\ notes/a.txt '],
  ['cat "my notes/', 'cat "my notes/a.txt" '],
  ['cat ..', 'cat ../'],
  ['cat ../R', 'cat ../README.md '],
  ['cat ~/.g', 'cat ~/.gitignore '],
  ['cat /t', 'cat /tmp/'],
  ['cat /tmp/', 'cat /tmp/scratch '],
  ['cat d', 'cat d'],
  ['cd ../s', 'cd ../src/'],
  ['cd e', 'cd empty/'],
  ['./appl', './apple.py '],
  ['>appl', '>apple.py '],
  ['x --config=../se', 'x --config=../setup.py '],
  ['echo "$HO', 'echo "$HOME'],
  ['echo ${na', 'echo ${name}'],
  ["echo '$HO", "echo '$HO"],
  ['unset na', 'unset name '],
])('%s becomes %s', (typed, text) => {
  expect(complete(typed, shell, FILES).text).toBe(text);
});

it('lists a folder without its hidden files', () => {
  const { choices } = complete('ls ../', shell, FILES);
  expect(choices.map(({ label }) => label)).toEqual(['README.md', 'setup.py', 'src/']);
});

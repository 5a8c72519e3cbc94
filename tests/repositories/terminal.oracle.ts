/** The same lines are typed at Easel's prompt and at that of the machine's Bash. Both must print the same. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, it, onTestFinished } from 'vitest';
import { complete } from '$lib/features/terminal/completion';
import { typeLines } from '../support/bash';

function inBash(lines: string[]): string {
  const root = realpathSync(mkdtempSync(`${tmpdir()}/easel-terminal-`));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [HOME, TMPDIR] = [`${root}/workspace`, `${root}/tmp`];
  for (const folder of [HOME, TMPDIR]) mkdirSync(folder);
  const { stdout } = spawnSync('bash', ['--norc', '--noediting', '+H', '+m', '-i'], {
    input: `${lines.join('\n')}\n`,
    cwd: HOME,
    env: { HOME, TMPDIR, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8', HISTFILE: '' },
    encoding: 'utf8',
    // Its own session keeps it from taking over the terminal that runs the tests.
    ...{ detached: true },
  });
  return stdout.replaceAll(root, '');
}

const SESSIONS: Record<string, string[]> = {
  folder: [
    'mkdir -p a/b',
    'cd a/b',
    'pwd; echo $PWD $OLDPWD',
    'cd ..',
    'ls',
    'cd -',
    'cd',
    'pwd',
    'cd no',
    'pwd',
  ],
  'folder stack': ['mkdir a b', 'pushd a', 'pushd ../b', 'popd', 'pwd', 'popd', 'pwd'],
  'empty folders': [
    'mkdir -p a/b c',
    'echo 1 > c/f',
    'rm c/f',
    'rmdir a/b',
    'find . | sort',
    'rmdir a',
    'ls',
  ],
  variables: [
    'a=1; export b=2',
    `echo $a $b; bash -c 'echo "[$a] [$b]"'`,
    'unset a; export -n b',
    `echo "[$a]"; bash -c 'echo "[$b]"'`,
  ],
  'variables of one command': ['a=1 true', '(b=1)', 'echo | c=1', 'd=$(e=1)', 'echo "[$a$b$c$e]"'],
  arrays: [
    'a=(1 "2 3"); declare -A m=([k]=v)',
    'a+=(4); m[x y]=z',
    'echo ${#a[@]} "${a[1]}" "${m[x y]}"',
    'declare -p a',
  ],
  attributes: [
    'declare -i n=1; declare -u u; readonly r=1; declare -n ref=n',
    'n+=2; u=abc',
    'r=2',
    'echo $? $n $u $r $ref',
  ],
  functions: [
    'f() { local x=1; y=2; echo "f $1"; return 3; }',
    'f a',
    'echo $? "[$x]" $y',
    'unset -f f',
    'f',
    'echo $?',
  ],
  aliases: [`alias hi='echo hello'`, 'hi you', 'alias', 'hi | tr a-z A-Z', 'unalias hi', 'hi', 'echo $?'],
  options: [
    'set -o pipefail; shopt -s nullglob',
    'false | true',
    'echo $? no*',
    'set -f',
    'echo *',
    'set +f; shopt -u nullglob',
    'echo no*',
  ],
  'options of a script': [
    `echo 'echo no*; x=1; cd /' > s.sh`,
    'shopt -s nullglob',
    'bash s.sh',
    'echo "[$x]"; pwd',
    '. ./s.sh',
    'echo $x; pwd',
  ],
  status: [
    'false',
    '',
    '# note',
    'echo $?',
    'echo $?',
    '(exit 7)',
    'echo $?',
    'true | false',
    'echo ${PIPESTATUS[@]}',
    'fi',
    'echo $?',
  ],
  arguments: ['set -- a "b c"', 'echo $# "$2"', 'shift', 'echo "$@"', 'echo x y', 'echo $_'],
  'temporary files': [
    't=$(mktemp); echo a > $t',
    'mkdir $TMPDIR/d; echo b >> $t',
    'cat $t; cd $TMPDIR/d',
    'pwd; rm $t',
    'ls ..',
  ],
  modes: [
    `echo 'echo ran' > s`,
    './s',
    'echo $?',
    'chmod +x s',
    'true',
    './s',
    'mv s t',
    './t',
    'chmod -x t',
    './t',
    'echo $?',
  ],
  links: ['mkdir d; echo 1 > d/f; ln -s d l', 'cat l/f; readlink l', 'cd l', 'pwd; cat f'],
  'errors that would end a script': [
    'x=1; set -u',
    'echo $none; echo no',
    'echo $x',
    'echo ${y:?}',
    'echo $x',
    'echo $((1/0))',
    'echo $x',
    'return',
    'break',
    'echo $x',
  ],
  'exit elsewhere': [
    'x=1',
    '(exit 1)',
    'bash -c exit',
    'echo $(exit) | exit',
    'echo exit > s; chmod +x s; ./s',
    'echo $x',
  ],
  traps: [`trap 'echo bye' EXIT; trap 'echo failed' ERR`, 'true', 'false', 'trap -p', 'exit'],
  jobs: ['echo a > f & wait', 'cat f'],
  'open quotes': [
    'echo "a',
    'b"',
    `echo 'c`,
    '',
    `d'`,
    `echo $'e`,
    `f'`,
    'echo $(echo g',
    ')',
    'echo `echo h',
    '`',
  ],
  'open lines': [
    'echo a \\',
    'b',
    'echo c |',
    '',
    'tr c C',
    'true &&',
    'echo d',
    'echo e # \\',
    'echo \\\\',
    'echo f',
  ],
  'open blocks': [
    'for i in 1 2',
    'do',
    'if [[ $i == 1 &&',
    '-n $i ]]; then',
    'echo one',
    'else echo two',
    'fi',
    'done',
    'f()',
    '{',
    'echo f',
    '}',
    'f',
    'case a in',
    'a) echo a;;',
    'esac',
    'a=(1',
    '2)',
    '(echo ${a[1]}',
    ')',
  ],
  'here-documents': ['x=1', 'cat <<E', '$x', '', '"', 'E', `cat <<-'E' | tr a b`, '\ta', '\tE', 'echo end'],
  'syntax errors': ['echo )', 'echo $?', 'done', 'echo $?', 'if; then', 'echo $?', 'echo >', 'echo $?'],
};

it.each(Object.entries(SESSIONS))('%s', async (_, lines) => {
  const expected = inBash(lines);
  expect(expected).not.toBe('');
  expect((await typeLines(lines)).stdout).toBe(expected);
});

it.each(['exit', 'exit 3', 'f() { exit; }; f', 'eval exit', 'set -e; false', 'echo exit > s; . ./s'])(
  '%s ends the shell',
  async (line) => {
    const lines = ['x=kept; echo $x', line, 'echo -n $x'];
    expect(await typeLines(lines)).toMatchObject({ stdout: inBash(lines), exits: 1 });
  },
);

it.each(['', '"', "'"])('a name that is completed after %j reaches Bash unchanged', async (quote) => {
  const names = [...' !"#$&\'()*;<>?[\\]^`{|}~=é\n'].map((character) => `a${character}b$(echo c){1,2}`);
  const shell = { cwd: '/workspace', status: 0 };
  const code = names.map((name) => complete(`printf '%s\\0' ${quote}a`, shell, [name]).text).join('\n');
  expect(spawnSync('bash', ['-c', code], { encoding: 'utf8' }).stdout).toBe(`${names.join('\0')}\0`);
  expect((await typeLines([code])).stdout).toBe(`${names.join('\0')}\0`);
});

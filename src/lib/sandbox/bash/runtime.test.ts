import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { EDITS } from '../../../../scripts/just-bash/patches';
import { runScript as run } from '../../../../tests/support/bash';
import type { Runtime } from '../runtime';

const FIXTURES = 'tests/fixtures/bash';
const bytes = (text: string) => new TextEncoder().encode(text);

describe('scripts give what GNU Bash gives, and ask for no input', () => {
  const expected = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'));
  it.each(readdirSync(FIXTURES).filter((name) => name.endsWith('.sh')))('%s', async (name) => {
    const { stdout, exitCode, log } = await run(readFileSync(`${FIXTURES}/${name}`, 'utf8'));
    expect({ stdout, exitCode }).toEqual(expected[name]);
    expect(log).not.toContain('<read>');
  });
});

it('names a recorded script for each edit to the library, and says what the edit changes', () => {
  const scripts = readdirSync(FIXTURES);
  expect(EDITS.filter(({ change, script }) => !change || !scripts.includes(script))).toEqual([]);
});

describe('the console', () => {
  it('gets both streams in order, from functions, loops, substitutions and child shells', async () => {
    const { log } = await run(`f() { echo a; echo b >&2; read; }
      for i in 1; do f; done; x=$(echo c >&2; read); bash -c 'echo d; read; echo e'`);
    expect(log).toEqual(['a\n', '!b\n', '<read>', '!c\n', '<read>', 'd\n', '<read>', 'e\n']);
  });

  it('gets the output of a pipe while its first command still runs', async () => {
    const { log } = await run('{ echo a; until [ -f log ]; do sleep 0.01; done; read; echo b; } | tee log');
    expect(log).toEqual(['a\n', '<read>', 'b\n']);
  });

  it('shows a prompt before it waits', async () => {
    const { log } = await run('read -rp "Name: " a b; echo "$b ${#a}"', { typed: ['Zoë two words'] });
    expect(log).toEqual(['Name: ', '<read>', 'two words 3\n']);
  });

  it.each([
    ['while read -r line; do echo "[$line]"; done', ['a', '', 'b'], '[a]\n[]\n[b]\n'],
    ['sort | tr a-z A-Z', ['b', 'a'], 'A\nB\n'],
    ['x=$(cat); echo "${#x}"', ['é'], '1\n'],
    ['mapfile -t lines; echo "${lines[1]}"', ['a', 'b'], 'b\n'],
    ['head -n 1; read x; echo "$x!"', ['a', 'b'], 'a\nb!\n'],
    ['read x < /dev/tty; echo $x; read y; echo $?', ['a'], 'a\n1\n'],
    ['awk "{ print \\$2 }"; grep -c x', ['a b'], 'b\n0\n'],
    ['jq -n 1; jq -c "[.]"', ['"é"'], '1\n["é"]\n'],
    ['read -n 1 a; read b; read -n 1 c; read d; echo "$a $b $c $d"', ['y', 'next', 'no'], 'y next n o\n'],
    ['select x in a b; do echo "[$x]"; done', ['2', '9'], '1) a\n2) b\n#? [b]\n#? []\n#? \n'],
  ])('feeds %s', async (code, typed, stdout) => {
    expect((await run(code, { typed })).stdout).toBe(stdout);
  });
});

it('takes arguments, files and Windows line ends, and gives back what changed', async () => {
  const picture = new Uint8Array([0, 255, 128]);
  const files = new Map([
    ['a/in.txt', bytes('é')],
    ['old', bytes('')],
    ['p.png', picture],
  ]);
  const code =
    'echo "$0 $# $2"\r\nmv a/in.txt out.txt; rm old; cat p.png > q.png; echo x > /tmp/x; exit 3\r\n';
  const result = await run(code, { script: { files, args: ['1', 'b c'] } });
  expect(result).toMatchObject({ exitCode: 3, stdout: 'script.sh 2 b c\n' });
  expect(Object.fromEntries(result.files)).toEqual({
    'out.txt': bytes('é'),
    'p.png': picture,
    'q.png': picture,
  });
});

it('says that jq aborted, and runs it again afterwards', async () => {
  const { stdout, stderr } = await run(
    `jq -n 'reduce range(9999) as $i ([]; [.]) | . == (tojson | fromjson)'; echo $?; jq -n 1`,
  );
  expect({ stdout, stderr }).toEqual({
    stdout: '134\n1\n',
    stderr: expect.stringContaining('too deeply nested'),
  });
});

describe('curl', () => {
  it('says that the network is off', async () => {
    const { stderr, exitCode } = await run('curl -sS http://127.0.0.1:1/');
    expect(stderr).toContain('The network is off');
    expect(exitCode).not.toBe(0);
  });

  it('says so even when told to be silent', async () => {
    expect((await run('curl -s http://127.0.0.1:1/ | cat')).stderr).toContain('The network is off');
  });

  it('goes through the given fetch', async () => {
    const fetch = async (url: unknown, init?: RequestInit) => Response.json([url, init?.method, init?.body]);
    const { stdout } = await run('curl -s -d a=1 http://127.0.0.1:1/x | jq -c .', { fetch });
    expect(stdout).toBe('["http://127.0.0.1:1/x","POST","a=1"]\n');
  });
});

describe('python3', () => {
  const python: Runtime = {
    async run({ code, module, args, files, input }, terminal) {
      const line = input ? new TextDecoder().decode(input).trim() : await terminal.readLine();
      terminal.write('stdout', `${module ?? code.trim()}|${args}|${line}|${[...files.keys()]}\n`);
      return { exitCode: 4, files: new Map([['made', bytes('new\n')]]) };
    },
  };

  it.each([
    ['echo é | python3 -c pass a b | cat', 'pass|a,b|é|\n'],
    ['python -u - a <<< pass', 'pass|a||\n'],
    ['pytest -q; /usr/bin/pytest -x <<< a', 'pytest|-q|typed|\npytest|-x|a|made\n'],
    ['echo pass > p.py; python3 p.py; echo $?; cat *', 'pass||typed|p.py\n4\nnew\n'],
    ['echo "#!/usr/bin/env python3" > p; chmod +x p; ./p a', '#!/usr/bin/env python3|a|typed|p\n'],
    ['yes | python3 -c pass', 'pass||y|\n'],
    ['command -v python3 > /dev/null && echo found', 'found\n'],
  ])('runs %s', async (code, stdout) => {
    expect((await run(code, { python, typed: ['typed'] })).stdout).toBe(stdout);
  });
});

it.each([
  ['set -u; for i in 1; do echo $nope; done; echo on', 'unbound variable'],
  ['yes | sort', 'put head before it'],
  [String.raw`echo a | tr $'\xff' b`, 'not UTF-8'],
  ['exec 3<> f', 'not supported'],
  ['echo +(a|b)', 'needs shopt -s extglob'],
  ['TZ=Etc/GMT+11 jq -n "0 | localtime"', 'local time is known only for'],
  ['if then', 'syntax error'],
  ['f() { f; }; f', 'recursion'],
  ['echo a | od -tx1', 'not found'],
  ['echo "for (i = 0; i < 3; i++) i" | bc', 'only expressions'],
  ['awk "BEGIN { print 1 / 0 }"', 'division by zero'],
  ['awk "BEGIN { asort(a) }"', 'not supported'],
  [`awk 'BEGIN { printf "%2$s", 1, 2 }'`, 'not supported'],
  [
    `awk 'BEGIN { for (s = "x"; n++ < 24;) s = s s; while (i < 99) a[i++] = s "y" }'`,
    'arrays take over 512 MB',
  ],
  ['sort --parallel=2', 'unsupported option'],
  ['date -d "the day after"', 'invalid date'],
  ['TZ=Asia/Kathmandu date -d @0 +%Z', 'use a format with %z'],
  ['awk "BEGIN { IGNORECASE = 1 }"', 'not supported'],
  ['echo a | grep -P "a++"', 'unsupported pattern'],
  [String.raw`echo a | grep -iP '\p{Lu}'`, 'not supported'],
  ['echo a | grep --color=always a', 'not supported'],
  ['find . -printf %y', 'not supported'],
  ['echo a | sed e', 'unsupported command'],
  ['echo a,b | base64 -d', 'invalid input'],
  ['[ a -eq 1 ]', 'integer expression expected'],
  ['python3 -c pass', 'not found'],
  ['jq -n "1 | keys"', 'number (1) has no keys'],
  ['jq . missing.json', 'missing.json: No such file'],
])('%s fails with a message', async (code, message) => {
  const { stdout, stderr, exitCode } = await run(code);
  expect({ stdout, stderr }).toEqual({ stdout: '', stderr: expect.stringContaining(message) });
  expect(exitCode).not.toBe(0);
});

it.each([
  [String.raw`printf '\303\251 %s %b \\xff' '\xff' '\xc3\xa9'; echo -e '\xc3\xa9'`, 'é \\xff é \\xffé\n'],
  [String.raw`printf '\xef\xbb\xbfa' > f; wc -c < f`, '4\n'],
  ['exec 3>&1; echo a >&3; x=$(echo b 3>&1 1>&2 2>&3 >&3); echo "[$x]"', 'a\n[b]\n'],
  ['exec 3>&1; exec 3>f; x=$(echo a >&3); cat f', 'a\n'],
])('%s is right, with no message', async (code, stdout) => {
  expect(await run(code)).toMatchObject({ stdout, stderr: '' });
});

it.each([['read -t 1 x', '-t is ignored']])('%s warns that it differs', async (code, message) => {
  expect(await run(code, { typed: ['a'] })).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining(message),
  });
});

it("git is given the run's changes, and what it restores is written", async () => {
  const requests: unknown[] = [];
  const { stdout, files } = await run(
    'which git; echo new > b; rm a; mkdir d; cd d; git restore .. | xxd -p; echo ${PIPESTATUS[0]}',
    {
      script: { files: new Map([['a', bytes('old')]]) },
      async git(request) {
        requests.push(request);
        const restored = new Map(Object.entries({ a: bytes('base'), b: null }));
        return { stdout: new Uint8Array([255, 0]), stderr: '', exitCode: 3, restored };
      },
    },
  );
  const changed = new Map(Object.entries({ a: null, b: bytes('new\n') }));
  expect(requests).toEqual([{ args: ['restore', '..'], cwd: '/workspace/d', changed }]);
  expect(stdout).toBe('/usr/bin/git\nff00\n3\n');
  expect(files).toEqual(new Map([['a', bytes('base')]]));
});

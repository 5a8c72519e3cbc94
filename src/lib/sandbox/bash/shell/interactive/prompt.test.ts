/* `tests/repositories/terminal.oracle.ts` compares the lasting state with real Bash's. These cases are Easel's own. */
import { expect, it } from 'vitest';
import { runScript, typeLines } from '../../../../../../tests/support/bash';
import type { SavedShell } from '../../../saved-shell';

const FRESH: SavedShell = { cwd: '/workspace', status: 0 };

/** The shell as the page has it if the command is stopped where it reads input. */
async function stoppedAtRead(code: string): Promise<SavedShell> {
  const { reports } = await runScript(code, { script: { shell: FRESH } });
  return Object.assign({ ...FRESH }, ...reports.slice(0, -1));
}

it.each([
  ['mkdir a; cd a; x=1; read', '/workspace/a 1'],
  ['for x in 1; do read; done', '/workspace 1'],
  ['x=1; f() { local x=2; true; read; }; f', '/workspace 1'],
  ['x=1; (cd /tmp; x=2; read)', '/workspace 1'],
  ['x=1; x=2 eval "true; read"', '/workspace 1'],
])('stopping %s keeps what Bash would', async (code, state) => {
  const { stdout } = await runScript('echo $PWD $x', { script: { shell: await stoppedAtRead(code) } });
  expect(stdout).toBe(`${state}\n`);
});

it('keeps no link that the workspace saves as a copy', async () => {
  const { reports } = await runScript('touch a; ln -s a copy; ln -s /tmp link', { script: { shell: FRESH } });
  expect(reports.at(-1)?.entries).toEqual(
    new Map([['/workspace/link', { type: 'symlink', target: '/tmp' }]]),
  );
});

it('gives way to a file that has taken the place of its folder', async () => {
  const shell: SavedShell = {
    cwd: '/workspace/a/b',
    status: 0,
    entries: new Map([['/workspace/a/b', { type: 'directory' }]]),
  };
  const files = new Map([['a', new TextEncoder().encode('file')]]);
  expect(await runScript('pwd; cat a', { script: { shell, files } })).toMatchObject({
    stdout: '/workspace\nfile',
    stderr: 'bash: /workspace/a/b is gone, so the folder is now /workspace\n',
  });
});

it('runs a command that follows a banner of comment signs', async () => {
  expect((await typeLines([`${'#'.repeat(80)}\necho ran`])).stdout).toBe('ran\n');
});

it('keeps the history from scripts', async () => {
  const code = `echo 'history; history -c' > s; chmod +x s; ./s; bash s; history | cut -c8-`;
  const { stdout, reports } = await runScript(code, { script: { shell: { ...FRESH, history: ['ls'] } } });
  expect(stdout).toBe('ls\n');
  expect(reports.filter(({ history }) => history)).toEqual([]);
});

it('sets COLUMNS whenever the width has changed', async () => {
  let shell = FRESH;
  async function type(code: string, columns: number): Promise<string> {
    const { stdout, reports } = await runScript(code, { script: { shell: { ...shell, columns } } });
    shell = Object.assign({ ...shell }, ...reports);
    return stdout;
  }
  expect(await type('printenv COLUMNS; COLUMNS=200', 60)).toBe('60\n');
  expect(await type('echo $COLUMNS', 60)).toBe('200\n');
  expect(await type('echo $COLUMNS', 90)).toBe('90\n');
});

it('goes back to the last variables that were small enough, and says so', async () => {
  const grow = 'x=a; for i in {1..23}; do x=$x$x; done';
  const { stdout, stderr } = await typeLines([grow, 'y=$x z=$x', 'echo ${#x} ${#y}']);
  expect(stdout).toBe(`${2 ** 23} 0\n`);
  expect(stderr).toContain('Only 20 MB of variables');
});

/* `tests/repositories/terminal.oracle.ts` compares the lasting state with real Bash's. These cases are Easel's own. */
import { expect, it } from 'vitest';
import { runScript } from '../../../../../../tests/support/bash';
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

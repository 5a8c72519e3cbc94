import { expect, it } from 'vitest';
import { KEPT_BYTES } from '$lib/sandbox/saved-shell';
import { runScript } from '../../../../tests/support/bash';
import { shellReportSchema } from './shell-report';

it('takes all that the shell reports', async () => {
  const code = `f() { [[ $1 =~ ^a ]] && cat <<< $((1 + 1)); }; declare -A m=([k]=v); trap f ERR; echo a >> /tmp/a`;
  const { reports } = await runScript(code, { script: { shell: { cwd: '/workspace', status: 0 } } });
  expect(reports.at(-1)).toHaveProperty('state');
  expect(reports.map((report) => shellReportSchema.parse(report))).toEqual(reports);
});

const cycle: unknown[] = [];
cycle.push(new Set([cycle]));
const view = new Uint8Array(KEPT_BYTES.entries + 1).subarray(0, 1);

it.each([
  ['too many variables', { state: new Map([['x', 'x'.repeat(KEPT_BYTES.state)]]) }],
  ['a cycle', { state: cycle }],
  ['what cannot be measured', { state: new Blob() }],
  ['a view of a large buffer', { entries: new Map([['/tmp/a', { type: 'file', mode: 0, content: view }]]) }],
  ['a command for the history', { history: ['rm -r .'] }],
])('refuses %s', (_, report) => {
  expect(shellReportSchema.safeParse(report).success).toBe(false);
});

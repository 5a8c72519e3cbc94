import { readFile } from 'node:fs/promises';
import { createBashRuntime, type BashRuntimeOptions } from '../../src/lib/sandbox/bash/runtime';
import type { SavedShell, ShellReport } from '../../src/lib/sandbox/saved-shell';
import type { Script, Terminal } from '../../src/lib/sandbox/runtime';

type Options = {
  typed?: string[];
  script?: Partial<Script>;
  terminal?: Partial<Terminal>;
} & BashRuntimeOptions;

/** Runs a script in the shell, outside a browser. `log` holds writes and reads in the order that they happened. */
export async function runScript(code: string, { typed = [], script, terminal, ...options }: Options = {}) {
  const log: string[] = [];
  const reports: ShellReport[] = [];
  const output = { stdout: '', stderr: '' };
  const loadJq = async () => new Uint8Array(await readFile('node_modules/jq-wasm/dist/build/jq.wasm'));
  const result = await createBashRuntime({ loadJq, ...options }).run(
    { path: 'script.sh', code, files: new Map(), ...script },
    {
      write(stream, text) {
        output[stream] += text;
        log.push(stream === 'stderr' ? `!${text}` : text);
      },
      noteShell: (report) => void reports.push(structuredClone(report)),
      async readLine() {
        log.push('<read>');
        return typed.shift() ?? null;
      },
      ...terminal,
    },
  );
  return { ...result, ...output, log, reports };
}

/** Types lines at a prompt, where each command gets only what the one before it reported. */
export async function typeLines(lines: string[], options: Options = {}) {
  const fresh: SavedShell = { cwd: '/workspace', status: 0 };
  const all = { shell: fresh, files: options.script?.files ?? new Map(), stdout: '', stderr: '', exits: 0 };
  let code = '';
  for (const line of lines) {
    code += line;
    const script = { path: 'bash', shell: structuredClone(all.shell), files: all.files };
    const { reports, files, stdout, stderr } = await runScript(code, { ...options, script });
    const { outcome, ...shell }: SavedShell & ShellReport = Object.assign({ ...all.shell }, ...reports);
    code = outcome === 'unfinished' ? `${code}\n` : '';
    Object.assign(all, { files, stdout: all.stdout + stdout, stderr: all.stderr + stderr });
    all.shell = outcome === 'exit' ? fresh : shell;
    if (outcome === 'exit') all.exits++;
  }
  return all;
}

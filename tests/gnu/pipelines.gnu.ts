/** Runs generated pipelines with the GNU tools and with Easel's. They may differ only where Easel stops with a message. */
import { isUtf8 } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { runScript } from '../support/bash';
import { generate, type Case } from './generator';

const FIRST = Number(process.env.GNU_SEED ?? 1);
const RUNS = Number(process.env.GNU_RUNS ?? 600);
const BATCH = 200;
const REFUSAL = /not supported|unsupported|invalid option|unrecognized option/;
/** Refusing everything would pass otherwise. */
const MOST_REFUSED = 0.03;

/** `stdout` has one character for each byte. */
interface Outcome {
  stdout: string;
  stderr: string;
  status: number;
}

/** One Bash runs a batch, since starting a program from Node is slow. Each script gets a subshell and a folder. */
function withGnu(samples: Case[]): Outcome[] {
  const root = mkdtempSync(join(tmpdir(), 'easel-gnu-'));
  try {
    const scripts = samples.map(({ code, files }, index) => {
      mkdirSync(join(root, `${index}`));
      for (const [name, text] of Object.entries(files)) {
        const path = join(root, `${index}`, name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text);
      }
      return `(cd ${index} || exit; ${code}\n) > ${index}.out 2> ${index}.err; echo $?`;
    });
    writeFileSync(join(root, 'all.sh'), ['ulimit -t 10', 'awk() { gawk "$@"; }', ...scripts].join('\n'));
    const env = { PATH: process.env.PATH, HOME: root, LANG: 'C.UTF-8', TZ: 'UTC' };
    const statuses = execFileSync('bash', ['all.sh'], {
      cwd: root,
      env,
      encoding: 'utf8',
      stdio: ['ignore'],
    }).split('\n');
    return samples.map((_, index) => ({
      stdout: readFileSync(join(root, `${index}.out`), 'latin1'),
      stderr: readFileSync(join(root, `${index}.err`), 'utf8'),
      status: Number(statuses[index]),
    }));
  } finally {
    rmSync(root, { recursive: true });
  }
}

async function withEasel({ code, files }: Case): Promise<Outcome> {
  const entries = Object.entries(files).map(
    ([name, text]) => [name, new TextEncoder().encode(text)] as const,
  );
  // The console shows text, so the bytes come back in a file.
  const script = `{ ${code}\n} > /tmp/out < /dev/null; status=$?; mv /tmp/out out; exit $status`;
  const result = await runScript(script, { script: { files: new Map(entries) } });
  const stdout = Buffer.from(result.files.get('out') ?? []).toString('latin1');
  return { stdout, stderr: result.stderr, status: result.exitCode };
}

const isText = ({ stdout }: Outcome): boolean => isUtf8(Buffer.from(stdout, 'latin1'));

/** Shows two outcomes from the first line that differs. */
function describeDifference(gnu: Outcome, easel: Outcome): string {
  const [a = [], b = []] = [gnu, easel].map(({ stdout }) => stdout.split(/(?<=\n)/));
  const at = Math.max(
    0,
    a.length > b.length ? a.findIndex((line, n) => line !== b[n]) : b.findIndex((line, n) => line !== a[n]),
  );
  const show = (lines: string[], { status, stderr }: Outcome): string =>
    `${JSON.stringify(
      Buffer.from(lines.slice(at, at + 2).join(''), 'latin1')
        .toString()
        .slice(0, 120),
    )}, status ${status} ${stderr.slice(0, 80).trim()}`;
  return `  GNU   ${show(a, gnu)}\n  Easel ${show(b, easel)}`;
}

it(`gives the GNU result for ${RUNS} pipelines from seed ${FIRST}, or stops with a message`, async () => {
  const silent: string[] = [];
  const refused: string[] = [];
  for (let done = 0; done < RUNS; done += BATCH) {
    const samples = Array.from({ length: Math.min(BATCH, RUNS - done) }, (_, at) =>
      generate(FIRST + done + at),
    );
    for (const [at, gnu] of withGnu(samples).entries()) {
      const [seed, sample] = [FIRST + done + at, samples[at] as Case];
      const easel = await withEasel(sample);
      if (gnu.stdout === easel.stdout && gnu.status === easel.status) continue;
      // GNU sed 4.9 puts a replacement for an empty match between the bytes of a character.
      if (/sed .*s\/.*[*?].*\/[g2]/.test(sample.code) && !isText(gnu) && isText(easel)) continue;
      if (easel.stderr && (!gnu.stderr || REFUSAL.test(easel.stderr)))
        refused.push(`Seed ${seed} is refused: ${easel.stderr.split('\n')[0]}`);
      else silent.push(`Seed ${seed}: ${sample.code}\n${describeDifference(gnu, easel)}`);
    }
  }
  console.log(
    [...silent, ...refused, `${silent.length} differ silently, ${refused.length} are refused.`].join('\n'),
  );
  expect(silent.length).toBe(0);
  expect(refused.length).toBeLessThanOrEqual(Math.ceil(RUNS * MOST_REFUSED));
});

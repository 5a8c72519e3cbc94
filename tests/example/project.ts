/** A copy of the project to which a newcomer has added the example, exactly as CONTRIBUTING.md tells them to. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect } from '@playwright/test';

/** A code block, after a paragraph whose last code span is the path of its file. */
const FILE_BLOCK = /`(src\/[^`]+)`[^`]*\n\n```\w+\n([^]*?)```/g;

export function exampleFiles() {
  const example = readFileSync('CONTRIBUTING.md', 'utf8')
    .split('\n## ')
    .find((text) => text.startsWith('Add a feature'))!;
  return [...example.matchAll(FILE_BLOCK)].map(([, path, code]) => ({ path: path!, code: code! }));
}

export function copyWithExample(root: string) {
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    encoding: 'utf8',
  });
  for (const file of files.split('\0').filter((path) => existsSync(path))) cpSync(file, join(root, file));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');

  for (const { path, code } of exampleFiles()) {
    const target = join(root, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, existsSync(target) ? withEntry(readFileSync(target, 'utf8'), code) : code);
  }
}

/** Of a file that exists, the page shows the end of its list as a diff. */
function withEntry(list: string, diff: string) {
  const without = (sign: RegExp) => diff.replace(sign, '').replace(/^[ +]/gm, '');
  const [before, after] = [without(/^\+.*\n/gm), without(/^-.*\n/gm)];
  expect(list).toContain(before);
  return list.replace(before, after);
}

export function runIn(root: string, command: string) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: root, shell: true, encoding: 'utf8' });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
}

import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const run = promisify(execFile);

async function inFolder<T>(job: (folder: string) => Promise<T>) {
  const folder = await mkdtemp(join(tmpdir(), 'easel-documents-'));
  return job(folder).finally(() => rm(folder, { recursive: true }));
}

/** Has LibreOffice convert files, by name, in one start. `target` is as for `--convert-to`, such as `pdf` or `txt:Text`. */
export function libreOffice(files: Record<string, Uint8Array | string>, target: string) {
  return inFolder(async (folder) => {
    const names = Object.keys(files);
    for (const name of names) await writeFile(join(folder, name), files[name]);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    await run('soffice', [profile, '--headless', '--convert-to', target, '--outdir', 'out', ...names], {
      cwd: folder,
    });
    const converted: Record<string, Uint8Array<ArrayBuffer>> = {};
    for (const name of names) {
      const path = join(folder, 'out', `${parse(name).name}.${target.split(':')[0]}`);
      converted[name] = new Uint8Array(await readFile(path));
    }
    return converted;
  });
}

/** The width and height, in pixels, of each picture that Poppler finds in a PDF. */
export function popplerPictures(pdf: Uint8Array) {
  return inFolder(async (folder) => {
    await writeFile(join(folder, 'in.pdf'), pdf);
    const { stdout } = await run('pdfimages', ['-list', 'in.pdf'], { cwd: folder });
    return [...stdout.matchAll(/^ +\d+ +\d+ image +(\d+) +(\d+)/gm)].map(([, ...size]) => size.map(Number));
  });
}

/** The text that Poppler finds in a PDF. */
export function popplerText(pdf: Uint8Array, ...options: string[]) {
  return inFolder(async (folder) => {
    await writeFile(join(folder, 'in.pdf'), pdf);
    return (await run('pdftotext', [...options, 'in.pdf', '-'], { cwd: folder, maxBuffer: 2 ** 28 })).stdout;
  });
}

import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { baseName, normalisePath } from '$lib/domain/paths';
import { SKILL_FILE } from '$lib/domain/plugins';
import type { Workspace } from '$lib/workspace/files/workspace';
import { decodeText } from '$lib/base/encoding';
import { parseSkillFile, type SkillText } from './skill-file';

/** A skill that has been read and checked. SKILL.md is the first of its files. */
export interface SkillPack extends SkillText {
  files: { path: string; bytes: Bytes }[];
  warning?: string;
}

/** A file whose size is known before it is read. */
interface SourceFile {
  path: string;
  size: number;
  read(): Promise<Bytes>;
}

const MAX_FILES = 500;
const MAX_PACK_MB = 20;
const MAX_SKILL_FILE_KB = 200;
const IGNORED_PATH = /(^|\/)(__MACOSX|__pycache__|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/i;
const STANDARD_FOLDERS = /^(scripts|references|assets)\//;

/** Reads what the user chose: a lone Markdown file, a zip, or the files of a folder. */
export async function readChosenPack(files: File[]): Promise<SkillPack> {
  const [first] = files;
  if (!first || files.length > 1 || first.webkitRelativePath)
    return readPack(files.map((file) => toSourceFile(file, file.webkitRelativePath || file.name)));
  return readPack(
    /\.(zip|skill)$/i.test(first.name) ? await unzip(first) : [toSourceFile(first, SKILL_FILE)],
  );
}

/** Reads a SKILL.md in a workspace with the rest of its folder. One at the root takes only the standard folders. */
export async function readWorkspacePack(workspace: Workspace, skillPath: string): Promise<SkillPack> {
  await workspace.checkpoint();
  const folder = folderOf(skillPath);
  const isInPack = (path: string): boolean =>
    folder ? path.startsWith(folder) : path === skillPath || STANDARD_FOLDERS.test(path);
  return readPack(
    workspace.files.value
      .filter(({ path }) => isInPack(path))
      .map(({ id, path, revision }) => ({
        path: path.slice(folder.length),
        size: revision.size,
        read: () => workspace.read(id),
      })),
  );
}

async function readPack(given: SourceFile[]): Promise<SkillPack> {
  const sources = given
    .map((source) => ({ ...source, path: checkedPath(source.path) }))
    .filter(({ path }) => !IGNORED_PATH.test(path));
  const main = findSkillFile(sources);
  const folder = folderOf(main.path);
  const others = sources.filter((source) => source !== main && source.path.startsWith(folder));
  checkSizes(main, others);

  const source = await decodeText(await main.read());
  const text = parseSkillFile(source);
  const files = [{ path: SKILL_FILE, bytes: encodeText(source) }];
  for (const other of others.sort((a, b) => (a.path < b.path ? -1 : 1)))
    files.push({ path: other.path.slice(folder.length), bytes: await other.read() });

  const folderName = baseName(folder.slice(0, -1));
  const warning = `“name” differs from the folder, ${folderName}. The skill is installed as ${text.name}.`;
  return { ...text, files, ...(folderName && folderName !== text.name && { warning }) };
}

function findSkillFile(sources: SourceFile[]): SourceFile {
  const found = sources.filter(({ path }) => baseName(path).toLowerCase() === SKILL_FILE.toLowerCase());
  const outermost = found.find(({ path }) => found.every((other) => other.path.startsWith(folderOf(path))));
  if (outermost) return outermost;
  if (found.length === 0) throw new Error(`There is no ${SKILL_FILE} in these files.`);
  throw new Error(`These files hold ${found.length} skills. Choose the folder of one of them.`);
}

function checkSizes(main: SourceFile, others: SourceFile[]): void {
  if (main.size > MAX_SKILL_FILE_KB * 1024)
    throw new Error(`${SKILL_FILE} is larger than the limit of ${MAX_SKILL_FILE_KB} kB.`);
  if (others.length >= MAX_FILES)
    throw new Error(`The skill has ${others.length + 1} files, and can have at most ${MAX_FILES}.`);
  if (others.reduce((sum, { size }) => sum + size, main.size) > MAX_PACK_MB * 2 ** 20)
    throw new Error(`The skill is larger than the limit of ${MAX_PACK_MB} MB.`);
}

async function unzip(file: File): Promise<SourceFile[]> {
  const { BlobReader, Uint8ArrayWriter, ZipReader } = await import('@zip.js/zip.js/lib/zip-core.js');
  const refuse = (cause: unknown): never => {
    throw new Error(`${file.name} cannot be read as a zip. ${messageOf(cause)}.`, { cause });
  };
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  return (await zip.getEntries().catch(refuse)).flatMap((entry) =>
    entry.directory || entry.filename.endsWith('\\')
      ? []
      : {
          path: entry.filename,
          size: entry.uncompressedSize,
          read: () => entry.getData<Bytes>(new Uint8ArrayWriter()).catch(refuse),
        },
  );
}

function toSourceFile(file: File, path: string): SourceFile {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

function checkedPath(path: string): string {
  try {
    return normalisePath(path);
  } catch (cause) {
    throw new Error(`“${path}” is not a path inside the skill’s folder.`, { cause });
  }
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Gives a session a checkout without a host, for tests of logic. */
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { MODES, type Absence, type BaseFile, type Commit, type Ref, type Remote } from '$lib/domain/checkout';
import { blobId } from '$lib/git-hosts/object-id';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { packContent, type Content } from '$lib/workspace/checkout/open/contents';
import type { Volume } from '$lib/workspace/revisions/volume';
import type { Session } from '$lib/workspace/session';

/** With an `absence`, the file is in the base but not in the workspace. A link or a submodule is absent by its mode. */
export type PlainFile = string | Bytes | { content?: string | Bytes; mode?: string; absence?: Absence };

interface Options {
  name?: string;
  /** Without a remote or a commit, the checkout is like that of a folder. */
  remote?: Remote;
  commit?: Commit;
  ref?: Ref;
  /** The default is the conversation's own. Give its project's to get a checkout under `project/`. */
  volume?: Volume;
}

export const BASE_COMMIT: Commit = {
  sha: '0123456789abcdef0123456789abcdef01234567',
  message: 'First commit',
  author: { name: 'Tester', email: 'tester@example.com' },
  date: '2024-03-01T12:00:00Z',
};

const ABSENT_BY_MODE: Record<string, Absence> = { [MODES.link]: 'link', [MODES.submodule]: 'submodule' };

export async function giveCheckout(
  { workspace }: Pick<Session, 'workspace'>,
  plain: Record<string, PlainFile>,
  options: Options = {},
): Promise<WorkingTree> {
  const { remote, commit = remote && BASE_COMMIT, name = remote?.repository ?? 'demo' } = options;
  const { ref = commit && { kind: 'branch', name: 'main' }, volume = workspace.volume } = options;
  const files: BaseFile[] = [];
  const contents = new Map<string, Content>();
  for (const path of Object.keys(plain).sort()) {
    const given = plain[path];
    const full = typeof given === 'string' || given instanceof Uint8Array ? { content: given } : given;
    const { content = '', mode = MODES.file, absence = ABSENT_BY_MODE[mode] as Absence | undefined } = full;
    const bytes = typeof content === 'string' ? encodeText(content) : content;
    const file = { path, mode, size: bytes.length, sha: commit && (await blobId(bytes)) };
    const packed = await packContent(bytes);
    if (!absence) contents.set(packed.blob.hash, packed);
    files.push(absence ? { ...file, absence } : { ...file, hash: packed.blob.hash });
  }
  const opening = { kind: 'open' as const, time: Date.now(), commit, ref, changes: [] };
  await addCheckout(volume, { checkout: { name, remote, files, history: [opening] }, contents });
  return workingTreeOf(workspace)!;
}

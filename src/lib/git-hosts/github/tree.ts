import * as z from 'zod';
import type { TreeEntry } from '../host';
import { encodePath } from '../http';
import { idSchema, type RepositoryApi } from './repository-api';

/** GitHub may answer 404 for this tree, which Git knows without storing it. */
export const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';

const listingSchema = z.object({
  tree: z.array(
    idSchema.extend({ path: z.string(), type: z.string(), mode: z.string(), size: z.number().default(0) }),
  ),
  truncated: z.boolean(),
});

export async function listTree(api: RepositoryApi, commit: string, limit: number): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  const requireRoom = (count: number): void => {
    if (entries.length + count > limit)
      throw new Error(`${api.name} has more than ${limit.toLocaleString('en')} files, which is the limit.`);
  };

  /** GitHub cuts a long listing short. Such a folder is listed again by itself, and then each folder in it. */
  const add = async (id: string, prefix: string, recursive: boolean): Promise<void> => {
    const answer = await api.send(`/git/trees/${encodePath(id)}${recursive ? '?recursive=1' : ''}`);
    if (answer.status === 404 && id === commit && (await api.commit(commit)).tree.sha === EMPTY_TREE) return;
    const { tree, truncated } = api.take(answer, listingSchema, `tree ${id.slice(0, 7)}`);
    const files = tree.filter(({ type }) => type !== 'tree');
    requireRoom(files.length);
    if (truncated && recursive) return add(id, prefix, false);
    if (truncated) throw new Error(`GitHub cannot list all of ${api.name}/${prefix}, as it holds too much.`);
    for (const { path, mode, sha, size } of files) entries.push({ path: prefix + path, mode, sha, size });
    if (recursive) return;
    for (const { type, sha, path } of tree)
      if (type === 'tree' && sha !== EMPTY_TREE) await add(sha, `${prefix}${path}/`, true);
  };

  await add(commit, '', true);
  return entries;
}

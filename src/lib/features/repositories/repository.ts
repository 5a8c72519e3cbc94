/** Downloads the text files of a GitHub repository, so that a child conversation can work on them. */
import * as z from 'zod';
import { fromBase64, type Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import { fileKindOf } from '$lib/domain/file-kinds';
import { normalisePath } from '$lib/domain/paths';
import { GITHUB_API, type GitHubAccess } from './github-access';

const MAX_FILES = 500;
const MAX_TOTAL_BYTES = 10_000_000;
const MAX_FILE_BYTES = 500_000;
const CONCURRENT_DOWNLOADS = 6;

/** Without a token the API allows only 60 requests an hour, so files then come from this host, which is not counted. */
const GITHUB_FILES = 'https://raw.githubusercontent.com';
const SYMBOLIC_LINK = '120000';

const repositorySchema = z.object({ default_branch: z.string() });
const branchSchema = z.object({ commit: z.object({ sha: z.string() }) });
const blobSchema = z.object({ content: z.string() });
const entrySchema = z.object({
  path: z.string(),
  type: z.string(),
  mode: z.string(),
  sha: z.string(),
  size: z.number().default(0),
});
const treeSchema = z.object({ tree: z.array(entrySchema), truncated: z.boolean().optional() });

type TreeEntry = z.output<typeof entrySchema>;

export interface Checkout {
  /** "owner/name at main". */
  source: string;
  files: Map<string, string>;
  /** How many files were left out: too large, not text, or links. */
  skipped: number;
}

/** The text files of a branch. A repository that is over the limits is refused before any file is fetched. */
export async function fetchRepository(
  access: GitHubAccess,
  repository: string,
  wantedBranch: string | undefined,
  signal: AbortSignal,
): Promise<Checkout> {
  const name = parseRepositoryName(repository);
  const api = new GitHubApi(access, name, signal);
  const branch = wantedBranch ?? (await api.json('', repositorySchema)).default_branch;
  const source = `${name} at ${branch}`;
  const { commit } = await api.json(`/branches/${encodePath(branch)}`, branchSchema, source);
  const { tree, truncated } = await api.json(`/git/trees/${encodePath(commit.sha)}?recursive=1`, treeSchema);
  const blobs = tree.filter(({ type }) => type === 'blob');
  const entries = blobs.filter(mayBeText);
  if (
    truncated ||
    entries.length > MAX_FILES ||
    entries.reduce((sum, { size }) => sum + size, 0) > MAX_TOTAL_BYTES
  )
    throw new Error(
      `${source} is too large. The limit is ${MAX_FILES} text files and ${MAX_TOTAL_BYTES / 1e6} MB.`,
    );

  const files = new Map<string, string>();
  const fetchRest = async (): Promise<void> => {
    for (let entry = entries.shift(); entry; entry = entries.shift()) {
      const text = exactText(await api.content(commit.sha, entry));
      if (text !== undefined) files.set(entry.path, text);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENT_DOWNLOADS }, fetchRest)).finally(
    () => (entries.length = 0),
  );
  return { source, files, skipped: blobs.length - files.size };
}

function parseRepositoryName(repository: string): string {
  const name = repository
    .trim()
    .replace(/^(https?:\/\/)?(www\.)?github\.com\/|^git@github\.com:/i, '')
    .replace(/(\.git)?\/?$/, '');
  if (!/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name))
    throw new Error(`“${repository}” is not a repository. Give it as owner/name.`);
  return name;
}

function encodePath(path: string): string {
  const parts = path.split('/');
  if (parts.some((part) => /^\.*$/.test(part))) throw new Error(`“${path}” is not the name of a branch.`);
  return parts.map(encodeURIComponent).join('/');
}

/** A file whose path the workspace would change is left out too, since a patch could not name it. */
function mayBeText({ path, mode, size }: TreeEntry): boolean {
  try {
    return (
      mode !== SYMBOLIC_LINK &&
      size <= MAX_FILE_BYTES &&
      !fileKindOf({ path })?.binary &&
      normalisePath(path) === path
    );
  } catch {
    return false;
  }
}

class GitHubApi {
  constructor(
    private readonly access: GitHubAccess,
    private readonly name: string,
    private readonly signal: AbortSignal,
  ) {}

  async json<T>(path: string, schema: z.ZodType<T>, subject = this.name): Promise<T> {
    const { address } = this.access;
    const response = await this.#get(`${address}/repos/${this.name}${path}`, subject);
    const answer = schema.safeParse(await response.json().catch(() => undefined));
    if (!answer.success) throw new Error(`${address} did not answer as GitHub’s API does.`);
    return answer.data;
  }

  async content(commit: string, { path, sha }: TreeEntry): Promise<Bytes> {
    if (this.access.address === GITHUB_API && !this.access.token) {
      const response = await this.#get(`${GITHUB_FILES}/${this.name}/${commit}/${encodePath(path)}`, path);
      return new Uint8Array(await response.arrayBuffer());
    }
    const { content } = await this.json(`/git/blobs/${encodePath(sha)}`, blobSchema, path);
    return fromBase64(content);
  }

  async #get(url: string, subject: string): Promise<Response> {
    const { token } = this.access;
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    // GitHub lets a branch be cached for a minute, which would hide a push.
    const response = await fetch(url, { headers, signal: this.signal, cache: 'no-cache' }).catch(
      (cause: unknown) => {
        throw new Error(`${new URL(url).host} could not be reached.`, { cause });
      },
    );
    if (response.ok) return response;
    const where = 'in Settings, under GitHub';
    if (response.status === 401)
      throw new Error(`GitHub refused the token. The user can replace it ${where}.`);
    if (response.status === 404)
      throw new Error(`GitHub has no ${subject}. A private repository needs a token ${where}.`);
    if (response.status === 429 || response.headers.get('x-ratelimit-remaining') === '0')
      throw new Error(
        `GitHub’s rate limit is reached. ${token ? 'Try again later.' : `A token ${where}, raises it.`}`,
      );
    throw new Error(`GitHub answered ${response.status} for ${subject}.`);
  }
}

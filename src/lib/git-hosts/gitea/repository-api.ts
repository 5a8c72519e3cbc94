import * as z from 'zod';
import type { HostAccess, HostOptions } from '../host';
import { encodePath, HostApi, type Answer, type ApiRequest } from '../http';

const CHECK_TIMEOUT_MS = 15_000;
const CORS_HINT =
  'If the server is running, it must allow requests from this page: in its app.ini, under [cors], set ENABLED = true and ALLOW_DOMAIN';

const repositorySchema = z.object({
  full_name: z.string(),
  default_branch: z.string(),
  empty: z.boolean(),
  archived: z.boolean(),
  mirror: z.boolean(),
  object_format_name: z.string().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});
const branchSchema = z.object({ name: z.string(), commit: z.object({ id: z.string() }) });

/** A page cannot tell a server that is down from one that does not allow its origin, so the message covers both. */
function giteaApi(
  { address, token }: Omit<HostAccess, 'host' | 'repository'>,
  options?: HostOptions,
): HostApi {
  const unreachableHint = `${CORS_HINT} = ${globalThis.location?.origin ?? '*'}.`;
  return new HostApi({ name: 'Gitea', address, token, unreachableHint }, options);
}

/** Gives the server's version. It throws if the server cannot be reached, is not Gitea, or refuses the token. */
export async function checkServer(server: Omit<HostAccess, 'host' | 'repository'>): Promise<string> {
  const api = giteaApi(server);
  const answer = await api.send('/version', { timeoutMs: CHECK_TIMEOUT_MS });
  if (answer.status === 404) throw new Error('No Gitea answers there. Give the address of its front page.');
  return api.parse(api.accept(answer), z.object({ version: z.string() })).version;
}

/** Requests about one repository. Paths start below its address. */
export class RepositoryApi {
  readonly http: HostApi;
  /** Once the details are known it is the present name. Gitea's redirect from an earlier one turns a POST into a GET. */
  name: string;

  constructor(
    private readonly access: HostAccess,
    private readonly options: HostOptions = {},
  ) {
    this.http = giteaApi(access, options);
    this.name = access.repository;
  }

  /** For writes. Stop then ends only a wait for the rate limit, during which no request is under way. */
  finishingRequests(): RepositoryApi {
    return new RepositoryApi(
      { ...this.access, repository: this.name },
      { ...this.options, finishesRequests: true },
    );
  }

  send(path: string, request?: ApiRequest): Promise<Answer> {
    return this.http.send(`/repos/${encodePath(this.name)}${path}`, request);
  }

  /** Gives the body of a successful answer, and throws for any other. */
  read<T>(answer: Answer, schema: z.ZodType<T>, subject = this.name): T {
    return this.http.parse(this.http.accept(answer, subject), schema);
  }

  async json<T>(path: string, schema: z.ZodType<T>, request: ApiRequest = {}): Promise<T> {
    return this.read(await this.send(path, request), schema, request.subject);
  }

  /** As `json`, but it gives undefined for what is not there. */
  async find<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const answer = await this.send(path);
    return answer.status === 404 ? undefined : this.read(answer, schema);
  }

  async details(): Promise<z.output<typeof repositorySchema>> {
    const details = await this.json('', repositorySchema);
    this.name = details.full_name;
    return details;
  }

  /** The id of a branch's last commit. */
  async headOf(branch: string): Promise<string | undefined> {
    const found = await this.find(`/branches/${encodePath(branch)}`, branchSchema);
    return found?.name === branch ? found.commit.id : undefined;
  }
}

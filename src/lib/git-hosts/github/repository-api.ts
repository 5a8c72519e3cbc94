/** The REST calls on one repository that reading and committing share. */
import * as z from 'zod';
import type { Commit } from '$lib/domain/checkout';
import type { HostAccess, HostOptions } from '../host';
import { encodePath, HostApi, type Answer, type ApiRequest, type HostError } from '../http';

/** GitHub Enterprise Server has REST at /api/v3, and GraphQL beside that at /api/graphql. */
const ENTERPRISE_REST = /\/v3$/;
/** The status of every call on Git's data while a repository has no commits. */
const EMPTY = 409;

export const idSchema = z.object({ sha: z.string().regex(/^[0-9a-f]{40}$/) });
export const pointerSchema = z.object({ object: idSchema.extend({ type: z.string() }) });
export const commitSchema = idSchema.extend({
  message: z.string(),
  author: z.object({ name: z.string(), email: z.string(), date: z.string() }),
  tree: idSchema,
  parents: z.array(idSchema),
});
const detailsSchema = z.object({
  full_name: z.string(),
  default_branch: z.string(),
  archived: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});

export type GitCommit = z.output<typeof commitSchema>;
type Details = z.output<typeof detailsSchema>;
type GitObject = z.output<typeof pointerSchema>['object'];

export class RepositoryApi {
  readonly http: HostApi;
  /** As owner/name. Once the details are known it is the present name, even of a repository that was renamed. */
  name: string;
  readonly #rest: string;
  #details?: Details;

  constructor(
    readonly access: HostAccess,
    readonly options: HostOptions = {},
  ) {
    const address = access.address.replace(ENTERPRISE_REST, '');
    this.http = new HostApi({ name: 'GitHub', address, token: access.token }, options);
    this.name = access.repository;
    this.#rest = access.address.slice(address.length);
  }

  send(path: string, request?: ApiRequest): Promise<Answer> {
    return this.http.send(`${this.#rest}/repos/${encodePath(this.name)}${path}`, request);
  }

  async json<T>(path: string, schema: z.ZodType<T>, request: ApiRequest = {}): Promise<T> {
    return this.take(await this.send(path, request), schema, request.subject);
  }

  /** The body of a successful answer. */
  take<T>(answer: Answer, schema: z.ZodType<T>, subject?: string): T {
    const what = subject ? `${subject} in ${this.name}` : `repository ${this.name}`;
    return this.http.parse(this.http.accept(answer, what), schema);
  }

  async details(): Promise<Details> {
    this.#details ??= await this.json('', detailsSchema);
    this.name = this.#details.full_name;
    return this.#details;
  }

  /** What a ref, such as heads/main, points to. */
  async ref(name: string): Promise<GitObject | 'missing' | 'empty'> {
    const answer = await this.send(`/git/ref/${encodePath(name)}`);
    if (answer.status === 404) return 'missing';
    // GitHub gives the same status while it is still making a repository.
    if (answer.status === EMPTY && /empty/i.test(answer.reason)) return 'empty';
    return this.take(answer, pointerSchema).object;
  }

  commit(sha: string): Promise<GitCommit> {
    return this.json(`/git/commits/${encodePath(sha)}`, commitSchema, {
      subject: `commit ${sha.slice(0, 7)}`,
    });
  }

  async isAncestor(sha: string, head: string): Promise<boolean> {
    // Only the first page lists the changed files, which are not needed. Unrelated commits get 404.
    const answer = await this.send(`/compare/${encodePath(sha)}...${encodePath(head)}?per_page=1&page=2`);
    return answer.status !== 404 && this.take(answer, z.object({ behind_by: z.number() })).behind_by === 0;
  }

  /** The ids of the newest commits from one backwards, which may be named by the start of its id. */
  async history(from: string, count: number): Promise<string[]> {
    const answer = await this.send(`/commits?${new URLSearchParams({ sha: from, per_page: `${count}` })}`);
    if (answer.status === 404 || answer.status === 422) return [];
    return this.take(answer, z.array(idSchema)).map(({ sha }) => sha);
  }
}

export function toCommit({ sha, message, author: { name, email, date } }: GitCommit): Commit {
  return { sha, message, author: { name, email }, date };
}

/** For a write to a repository that the token can read. A classic token gets 404, and a fine-grained one 403. */
export function lacksPermission({ status, reason }: HostError): boolean {
  return status === 404 || (status === 403 && /not accessible/i.test(reason));
}

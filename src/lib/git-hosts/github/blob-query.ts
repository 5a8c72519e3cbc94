/** One GraphQL query for the text of many files. */
import * as z from 'zod';
import type { TreeEntry } from '../host';
import { NoAnswer, type Answer } from '../http';
import type { RepositoryApi } from './repository-api';

const TIMEOUT_MS = 60_000;
const REFUSALS = ['NOT_FOUND', 'FORBIDDEN', 'INSUFFICIENT_SCOPES'];

const blobSchema = z.object({ text: z.string().nullish(), isBinary: z.boolean().nullish() });
const errorsSchema = z.object({
  errors: z.array(z.object({ type: z.string().default(''), message: z.string() })).default([]),
});
const resultSchema = errorsSchema.extend({
  data: z.object({ repository: z.record(z.string(), blobSchema.nullable()).nullable() }).nullish(),
});

export type BlobText = z.output<typeof blobSchema>;

/** Gives a blob for each entry that GitHub found, or nothing at all if a smaller query might fare better. */
export async function queryBlobs(
  { http, name: repository }: RepositoryApi,
  entries: TreeEntry[],
): Promise<(BlobText | undefined)[] | undefined> {
  const fields = entries.map(
    ({ sha }, index) => `f${index}: object(oid: ${JSON.stringify(sha)}) { ...text }`,
  );
  const query = `query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } }
    fragment text on Blob { text isBinary }`;
  const [owner, name] = repository.split('/');
  const request = { body: { query, variables: { owner, name } }, timeoutMs: TIMEOUT_MS, isLimited };
  const result = await http.json('/graphql', resultSchema, request).catch((error: unknown) => {
    // GitHub ends a slow query with 502 or 504, which a page may see only as a failed request.
    if (!(error instanceof NoAnswer)) throw error;
  });
  const blobs = result?.data?.repository;
  if (blobs && result.errors.length === 0) return entries.map((_, index) => blobs[`f${index}`] ?? undefined);
  const refusal = result?.errors.find(({ type }) => REFUSALS.includes(type));
  if (refusal)
    throw new Error(`GitHub does not let the token read ${repository}. It said: ${refusal.message}`);
  return undefined;
}

/** An exhausted limit comes with status 200, as an error of the type RATE_LIMITED or RATE_LIMIT. */
function isLimited({ json }: Answer): boolean {
  return errorsSchema.safeParse(json).data?.errors.some(({ type }) => type.startsWith('RATE_LIMIT')) ?? false;
}

/** Runs a query against GitHub's published schema, from `@octokit/graphql-schema`, which checks the answer too. */
import { isUtf8 } from 'node:buffer';
import type { GraphQLSchema, IntrospectionQuery } from 'graphql';
import { Violation } from './openapi';
import type { Reply, State } from './rest';

const LONGEST_TEXT = 512_000;

let schema: GraphQLSchema | undefined;

export async function answerQuery(state: State, body: unknown): Promise<Reply> {
  const { buildClientSchema, graphql } = await import('graphql');
  schema ??= buildClientSchema((await import('@octokit/graphql-schema')).schema.json as IntrospectionQuery);
  const { query, variables } = body as { query: string; variables?: Record<string, unknown> };

  let objects = 0;
  const object = ({ oid }: { oid: string }) => {
    if (!/^[0-9a-f]{40}$/.test(oid)) throw new Error(`${oid} is not a GitObjectID`);
    objects++;
    const found = state.repository.object(oid);
    return found?.type === 'blob' ? blobOf(oid, found.content) : null;
  };
  const repository = ({ owner, name }: { owner: string; name: string }) =>
    state.names.includes(`${owner}/${name}`) ? { object } : null;
  const { data, errors } = await graphql({
    schema,
    source: query,
    variableValues: variables,
    rootValue: { repository },
  });

  if (errors) throw new Violation(`GraphQL: ${errors.map(({ message }) => message).join(' ')}`);
  if (objects > state.mostObjects) return { status: 502, body: { message: 'The query took too long.' } };
  const missing = [{ type: 'NOT_FOUND', message: 'Could not resolve to a Repository with that name.' }];
  return { status: 200, body: data?.repository === null ? { data, errors: missing } : { data } };
}

/** Its text is as inexact as GitHub's can be: cut short, converted to UTF-8, and without a byte order mark. */
function blobOf(oid: string, content: Buffer): object {
  const isBinary = content.subarray(0, 8000).includes(0);
  const text = new TextDecoder(isUtf8(content) ? 'utf-8' : 'latin1').decode(
    content.subarray(0, LONGEST_TEXT),
  );
  const isTruncated = content.length > LONGEST_TEXT;
  return {
    __typename: 'Blob',
    oid,
    byteSize: content.length,
    isBinary,
    isTruncated,
    text: isBinary ? null : text,
  };
}

/* A script controls its worker, so the page checks the shape of each message before it uses it. */
import * as z from 'zod/mini';
import type { Bytes } from '$lib/base/bytes';

const bytes = z.custom<Bytes>((value) => value instanceof Uint8Array);

export const outputSchema = z.object({
  truncated: z.boolean(),
  chunks: z.array(
    z.union([
      z.object({ kind: z.enum(['stdout', 'stderr']), text: z.string() }),
      z.object({ kind: z.literal('figure'), path: z.string(), png: z.string() }),
    ]),
  ),
});

export const requestSchema = z.object({
  url: z.string(),
  method: z.string(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.nullable(bytes),
});

const content = z.union([bytes, z.object({ path: z.string(), size: z.number() })]);

const changes = { changed: z.map(z.string(), z.nullable(content)), refused: z.array(z.string()) };

export const gitRequestSchema = z.object({
  args: z.array(z.string()),
  cwd: z.string(),
  changed: changes.changed,
  columns: z.optional(z.number()),
});

export const reportSchema = z.object({
  ...changes,
  exitCode: z.number(),
  memory: z.optional(z.object({ bytes: z.number(), exhausted: z.boolean() })),
});

export const fileReportSchema = z.object({ ...changes, reverted: z.array(z.string()) });

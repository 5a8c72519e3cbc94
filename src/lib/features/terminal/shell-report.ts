import * as z from 'zod/mini';
import type { Bytes } from '$lib/base/bytes';

const names = z.array(z.string());

/** A command controls its worker, so the page checks the shape of a `ShellReport` before it uses it. */
export const shellReportSchema = z.partial(
  z.object({
    outcome: z.enum(['unfinished', 'exit']),
    cwd: z.string().check(z.startsWith('/'), z.maxLength(4096)),
    status: z.number(),
    state: z.unknown(),
    entries: z.map(
      z.string(),
      z.union([
        z.object({ type: z.literal('directory') }),
        z.object({ type: z.literal('symlink'), target: z.string() }),
        z.object({
          type: z.literal('file'),
          mode: z.number(),
          content: z.optional(z.custom<Bytes>((value) => value instanceof Uint8Array)),
        }),
      ]),
    ),
    // It can clear the history, but put nothing in it.
    history: z.tuple([]),
    names: z.object({ commands: names, variables: names }),
  }),
);

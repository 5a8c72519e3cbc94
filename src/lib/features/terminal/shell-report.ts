import * as z from 'zod/mini';
import type { Bytes } from '$lib/base/bytes';
import { KEPT_BYTES, sizeOf } from '$lib/sandbox/saved-shell';

const names = z.array(z.string());
const within = (limit: number): z.core.$ZodCheck<unknown> =>
  z.refine((value) => sizeOf(value, limit) <= limit);

/** A command controls its worker, so the page checks the shape and size of a `ShellReport` before it uses it. */
export const shellReportSchema = z.partial(
  z.object({
    outcome: z.enum(['unfinished', 'exit']),
    ranPython: z.literal(true),
    cwd: z.string().check(z.startsWith('/'), z.maxLength(4096)),
    status: z.int(),
    state: z.unknown().check(within(KEPT_BYTES.state)),
    entries: z
      .map(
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
      )
      .check(within(KEPT_BYTES.entries)),
    // It can clear the history, but put nothing in it.
    history: z.tuple([]),
    names: z.object({ commands: names, variables: names }).check(within(KEPT_BYTES.state)),
  }),
);

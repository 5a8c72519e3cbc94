/** What a backup must look like. Fields that nothing here names pass through unchanged. */
import * as z from 'zod';
import { isLocalDoc, SETTINGS_DOC } from '$lib/store/documents/document-ids';

const text = z.string();
const named = { id: text, name: text };
const modelRef = z.looseObject({ connection: text, model: text });
const webAddress = z.url({ protocol: /^https?$/ });
const agent = {
  model: modelRef.optional(),
  instructions: text.optional(),
  approval: text.optional(),
  tools: z.array(text).optional(),
  plugins: z.array(text).optional(),
};

export const Manifest = z.looseObject({
  format: z.int().positive(),
  /** Present when the other entries are encrypted. */
  salt: text.optional(),
});

const Settings = z.object({
  preferences: z.record(text, z.unknown()).default({}),
  connections: z
    .array(
      z.looseObject({
        ...named,
        baseUrl: webAddress.or(z.literal('')),
        models: z.array(z.looseObject({ id: text })),
      }),
    )
    .default([]),
  profiles: z.array(z.looseObject({ ...named, ...agent })).default([]),
  plugins: z
    .array(
      z.discriminatedUnion('kind', [
        z.looseObject({ ...named, kind: z.literal('skill'), files: z.array(z.looseObject({ hash: text })) }),
        z.looseObject({ ...named, kind: z.literal('server'), url: webAddress, tools: z.array(z.unknown()) }),
      ]),
    )
    .default([]),
  automations: z.array(z.looseObject({ id: text, name: text.optional(), text, schedule: text })).default([]),
  projects: z.array(z.looseObject(named)).default([]),
  /** The entries of every other map in the settings document, by its name. */
  other: z.record(text, z.record(text, z.unknown())).default({}),
  /** The hashes of the blobs that the settings refer to. */
  contents: z.array(text).default([]),
});
export type BackupSettings = z.infer<typeof Settings>;

/** Present on a document that is a redacted copy. See `CopyOrigin`. */
export const CopySource = z.object({ snapshot: z.base64(), originals: z.record(text, text).optional() });

export const Index = z.object({
  settings: Settings,
  documents: z.array(
    z.object({
      id: text.refine((id) => id !== SETTINGS_DOC && !isLocalDoc(id)),
      /** The workspace that it uses, or is part of. Empty if there is none. */
      workspace: text,
      entry: text,
      contents: z.array(text),
      source: CopySource.optional(),
    }),
  ),
  /** By SHA-256. */
  contents: z.record(text, z.object({ entry: text, text: z.boolean() })),
});
export type Index = z.infer<typeof Index>;

export const ConversationParts = z.object({
  meta: z.looseObject({
    ...agent,
    createdAt: z.number(),
    title: text.optional(),
    tags: z.array(text).optional(),
    members: z.array(text).optional(),
    project: text.optional(),
    workspace: text.optional(),
  }),
  events: z.record(text, z.looseObject({ id: text, parent: text.nullable(), time: z.number(), kind: text })),
});

const count = z.int().nonnegative();

const baseFile = z.looseObject({ path: text, mode: text.regex(/^\d{6}$/), size: count });
const baseMove = z.looseObject({
  time: z.number(),
  commit: z
    .looseObject({ sha: text, message: text, author: z.looseObject({ name: text, email: text }), date: text })
    .optional(),
  ref: z.looseObject({ kind: text, name: text }).optional(),
  changes: z.array(z.looseObject({ path: text, before: baseFile.optional(), after: baseFile.optional() })),
});
const checkout = z.looseObject({
  name: text,
  remote: z.looseObject({ host: text, address: webAddress, repository: text }).optional(),
  files: z.array(baseFile),
  history: z.array(baseMove).min(1),
  gitignores: z.array(z.looseObject({ path: text, text })).optional(),
  pullRequest: z.looseObject({ branch: text, number: count, url: webAddress }).optional(),
});

export const WorkspaceParts = z.object({
  checkout: checkout.optional(),
  files: z.array(z.looseObject({ id: text, path: text })),
  revisions: z.array(
    z.looseObject({
      id: text,
      file: text,
      number: z.number(),
      hash: text,
      patch: z.array(z.union([text, z.tuple([count, count])])).optional(),
    }),
  ),
});

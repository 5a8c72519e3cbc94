/** The messages between the app and the isolated frame that draws a Word or PowerPoint file. */
import * as z from 'zod';
import type { Bytes } from '$lib/base/bytes';
import { MAX_SELECTION_LENGTH } from '$lib/domain/file-places';
import type { NoteMarks } from '$lib/workspace/formats/office/docx/notes';
import type { Lists } from '$lib/workspace/formats/office/docx/numbering';

export type ViewedFormat = 'docx' | 'pptx';

/** A file that is ready for the frame. */
export interface PreparedFile {
  /** The package as a zip without compression, so that its size is all that a library can unpack from it. */
  zip: Bytes;
  /** The speaker notes of each slide, by the path of the slide's part. */
  notes?: Record<string, string>;
  /** The rules by which a Word document numbers its lists. */
  lists?: Lists;
  noteMarks?: NoteMarks;
  /** Whether the model reads the pages that Word recorded. The viewer then shows the same ones. */
  hasRecordedPages?: boolean;
}

export type ToFrame =
  | { kind: 'open'; file: PreparedFile }
  | { kind: 'theme'; scheme: string; colours: Record<string, string> }
  | { kind: 'zoom'; zoom: number | 'fit' }
  | { kind: 'go'; page: number }
  | { kind: 'find'; query: string }
  | { kind: 'step'; direction: 1 | -1 }
  | { kind: 'select-page' };

const count = z.int().min(0).max(10_000_000);
const scale = z.number().positive().max(100);

/** The frame handles an untrusted file, so the app checks whatever it sends. */
export const FromFrame = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('view'),
    page: count,
    pages: count,
    /** A page that was asked for, and is not laid out yet. */
    wanted: count.optional(),
    zoom: z.union([scale, z.literal('fit')]),
    fit: scale,
  }),
  z.object({ kind: z.literal('matches'), count: count.optional(), index: count }),
  z.object({
    kind: z.literal('selection'),
    first: count,
    last: count,
    text: z.string().max(MAX_SELECTION_LENGTH + 1),
  }),
  z.object({ kind: z.literal('no-selection') }),
  z.object({ kind: z.literal('link'), href: z.string().max(8000) }),
  z.object({ kind: z.literal('shortcut'), name: z.enum(['find', 'escape']) }),
  z.object({ kind: z.literal('failure'), isEmpty: z.boolean() }),
]);

export type FromFrame = z.infer<typeof FromFrame>;

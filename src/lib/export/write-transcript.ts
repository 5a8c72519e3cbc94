import type { TranscriptItem } from '$lib/domain/conversation/transcript';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { entriesOf, type Entry } from './entries';
import type { Format, ReadPicture } from './exporter';

export interface TranscriptSource {
  id: string;
  title: string;
  items: TranscriptItem[];
  /** Blanks out keys, in case a message or a tool's output quotes one. */
  redactor: Redactor;
  readPicture: ReadPicture;
}

export interface TranscriptOptions {
  format: keyof typeof FORMATS;
  toolDetails: boolean;
  timestamps: boolean;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** By file extension. */
const FORMATS = {
  md: async (readPicture, title) => (await import('./markdown')).markdownFormat(readPicture, title),
  html: async (readPicture) => (await import('./html')).htmlFormat(readPicture),
} satisfies Record<string, (readPicture: ReadPicture, title: string) => Promise<Format>>;

const SLICE_MS = 30;

// Swedish dates are in ISO order.
const CLOCK = new Intl.DateTimeFormat('sv', {
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'shortOffset',
});

function timestampOf({ time }: Entry): string | undefined {
  return Number.isNaN(new Date(time).getTime()) ? undefined : CLOCK.format(time);
}

/** Lets the page paint. Unlike a timer, a message is not slowed in a hidden tab. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** Writes a transcript in short slices, in time and memory that are linear in its length. */
export async function writeTranscript(source: TranscriptSource, options: TranscriptOptions): Promise<File> {
  const { redactor } = source;
  const title = redactor.text(source.title);
  const format = await FORMATS[options.format](source.readPicture, title);
  const chunks: Blob[] = [];
  let written: string[] = [];
  let deadline = performance.now() + SLICE_MS;

  for (const [index, item] of source.items.entries()) {
    for (const entry of redactor.json(entriesOf(item))) {
      const parts = entry.parts.filter((part) => options.toolDetails || part.kind !== 'detail');
      written.push(
        await format.entry({ ...entry, parts }, options.timestamps ? timestampOf(entry) : undefined),
      );
    }
    if (performance.now() < deadline) continue;
    chunks.push(new Blob([written.join('')]));
    written = [];
    options.onProgress?.(index + 1, source.items.length);
    await breathe();
    options.signal?.throwIfAborted();
    deadline = performance.now() + SLICE_MS;
  }

  const [head, tail] = await format.frame(title);
  options.signal?.throwIfAborted();
  const name = `conversation-${source.id.replace(/[^\w-]/g, '_')}.${options.format}`;
  return new File([head, ...chunks, ...written, tail], name, { type: format.mediaType });
}

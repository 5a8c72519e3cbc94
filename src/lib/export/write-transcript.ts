import type { TranscriptItem } from '$lib/domain/conversation/transcript';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { entriesOf, type TranscriptEntry } from './entries';
import type { ReadPicture } from './exporter';
import { EXPORTERS, type ExportFormat } from './exporters';
import type { EventRows } from './rows';

export interface TranscriptSource {
  id: string;
  title: string;
  items: TranscriptItem[];
  /** From `allEventRows`. An event without a row is left out. */
  rows: EventRows;
  /** Blanks out keys, in case a message or a tool's output quotes one. */
  redactor: Redactor;
  readPicture: ReadPicture;
}

export interface TranscriptOptions {
  format: ExportFormat;
  toolDetails: boolean;
  timestamps: boolean;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

const SLICE_MS = 30;

// Swedish dates are in ISO order.
const TIMESTAMP_FORMAT = new Intl.DateTimeFormat('sv', {
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'shortOffset',
});

function timestampOf({ time }: TranscriptEntry): string | undefined {
  return Number.isNaN(new Date(time).getTime()) ? undefined : TIMESTAMP_FORMAT.format(time);
}

/** Lets the page paint. Unlike a timer, a message is not slowed in a hidden tab. */
function yieldToBrowser(): Promise<void> {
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
  const exporter = EXPORTERS[options.format];
  const writer = await exporter.createWriter(source.readPicture, title);
  const chunks: Blob[] = [];
  let written: string[] = [];
  let deadline = performance.now() + SLICE_MS;

  for (const [index, item] of source.items.entries()) {
    for (const entry of redactor.json(entriesOf(item, source.rows))) {
      const parts = entry.parts.filter((part) => options.toolDetails || part.kind !== 'detail');
      written.push(
        await writer.entry({ ...entry, parts }, options.timestamps ? timestampOf(entry) : undefined),
      );
    }
    if (performance.now() < deadline) continue;
    chunks.push(new Blob([written.join('')]));
    written = [];
    options.onProgress?.(index + 1, source.items.length);
    await yieldToBrowser();
    options.signal?.throwIfAborted();
    deadline = performance.now() + SLICE_MS;
  }

  const [head, tail] = await writer.frame();
  options.signal?.throwIfAborted();
  const name = `conversation-${source.id.replace(/[^\w-]/g, '_')}.${options.format}`;
  return new File([head, ...chunks, ...written, tail], name, { type: exporter.mediaType });
}

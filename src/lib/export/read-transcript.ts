import { dataUrl } from '$lib/base/data-url';
import { titleOf } from '$lib/domain/conversation/conversation';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { isDataImage } from '$lib/markdown/addresses';
import { readRedactor } from '$lib/store/device/secrets';
import type { Store } from '$lib/store/store';
import { readerOf } from '$lib/workspace/checkout/download/lookup';
import type { Session } from '$lib/workspace/session';
import { allEventRows } from './event-rows';
import type { ReadPicture } from './exporter';
import type { FeatureWithRows } from './rows';
import type { TranscriptSource } from './write-transcript';

/** The parts of the app that an export reads. */
export interface ExportServices {
  store: Store;
  features: () => Promise<readonly FeatureWithRows[]>;
}

function pictureReader(store: Store, { workspace }: Session, redactor: Redactor): ReadPicture {
  const readFile = readerOf(workspace);
  return async (picture) => {
    const [reading, mediaType] =
      typeof picture === 'string'
        ? [readFile(picture.replace(/^\//, '')), mediaTypeOf(picture)]
        : [store.blobs.get(picture.hash), picture.mediaType];
    // A picture that has not synced yet is shown in the transcript as missing.
    const bytes = await reading.catch(() => undefined);
    const address = bytes && (await dataUrl(redactor.bytes(bytes), mediaType));
    return address && isDataImage(address) ? address : undefined;
  };
}

/** Reads the selected branch of a conversation, including what other tabs have saved. */
export async function readTranscript(
  { store, features }: ExportServices,
  session: Session,
): Promise<TranscriptSource> {
  const rows = allEventRows(await features());
  await store.refresh();
  const redactor = await readRedactor(store);
  const { path, tree, meta } = session.conversation;
  return {
    id: session.id,
    // A title can be the start of a message. That is redacted first, because a key that is cut off would not be
    // recognised.
    title: titleOf(meta.value, redactor.json(path.value)),
    items: transcriptOf(path.value, tree),
    rows,
    redactor,
    readPicture: pictureReader(store, session, redactor),
  };
}

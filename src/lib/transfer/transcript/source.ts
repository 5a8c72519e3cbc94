import { dataUrl, mediaTypeOf } from '$lib/domain/media-types';
import { transcriptOf } from '$lib/domain/transcript';
import { isDataImage } from '$lib/markdown/addresses';
import type { Store } from '$lib/store/store';
import { readerOf } from '$lib/workspace/lookup';
import type { Session } from '$lib/workspace/session';
import type { ReadPicture } from './format';
import type { TranscriptSource } from './transcript';

const NAMES_A_SECRET = /key|token|secret|passphrase|password|authorization/i;

/** The strings that a record of the device table keeps under a name such as `key` or `token`. */
function secretsIn(name: string, value: unknown): string[] {
  if (typeof value === 'string') return NAMES_A_SECRET.test(name) ? [value] : [];
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return [];
  return Object.entries(value).flatMap(([field, inner]) => secretsIn(field, inner));
}

function pictureReader(store: Store, { workspace }: Session): ReadPicture {
  const readFile = readerOf(workspace);
  return async (picture) => {
    const [reading, mediaType] =
      typeof picture === 'string'
        ? [readFile(picture), mediaTypeOf(picture)]
        : [store.blobs.get(picture.hash), picture.mediaType];
    // One that has not synced yet is named in the transcript as missing.
    const bytes = await reading.catch(() => undefined);
    const address = bytes && (await dataUrl(bytes, mediaType));
    return address && isDataImage(address) ? address : undefined;
  };
}

/** The chosen branch of a conversation, from its first message to what any tab last saved. */
export async function readTranscript(store: Store, session: Session): Promise<TranscriptSource> {
  await store.refresh();
  const secrets: string[] = [];
  await store.db.device.each((value, { key }) => secrets.push(...secretsIn(String(key), value)));
  const { title, path, tree } = session.conversation;
  return {
    id: session.id,
    title,
    items: transcriptOf(path.value, tree),
    secrets,
    readPicture: pictureReader(store, session),
  };
}

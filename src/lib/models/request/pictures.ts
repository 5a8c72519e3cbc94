/** Fits a history's pictures to a provider's limits. A refused picture would make every later request fail too. */
import { imageDimensionsFromData } from 'image-dimensions';
import { sha256 } from '$lib/base/ids';
import type { ModelInfo } from '$lib/domain/models';
import type { ModelImage, ModelMessage } from '../model';
import type { PictureLimits } from '../presets';
import { redraw } from './redraw';

/** As Base64, these bytes leave room for text in Gemini's 20 MB, the least that a large provider takes. */
const DEFAULT_LIMITS: Required<PictureLimits> = { count: 100, bytes: 11_000_000, minSide: 1 };
/** Anthropic's limits for one picture among more than 20. */
const MAX_SIDE = 2000;
const MAX_BYTES = 3_900_000;
const CACHE_SIZE = 32;

const NO_VISION = 'this model cannot see it';
const UNREADABLE = 'it cannot be read as a picture';
const TOO_MANY = 'one request has room for only so many';

/** Pictures that were redrawn lately. Every step of a turn sends the whole history, and decoding a huge one is slow. */
const redrawn = new Map<string, Promise<ModelImage | undefined>>();

/** Redraws each picture that is too large or of a rare type, and puts a note in place of any that cannot go. */
export async function fitPictures(
  messages: ModelMessage[],
  { vision }: ModelInfo,
  given: PictureLimits = {},
): Promise<ModelMessage[]> {
  const limits = { ...DEFAULT_LIMITS, ...given };
  const fitted: ModelMessage[] = [];
  for (const message of messages) {
    if (message.role === 'assistant' || !message.images?.length) {
      fitted.push(message);
      continue;
    }
    const images: ModelImage[] = [];
    for (const image of vision === false ? [] : message.images) {
      const sendable = await fit(image, limits);
      if (sendable) images.push({ ...sendable });
    }
    fitted.push(withOnly(message, images, vision === false ? NO_VISION : UNREADABLE));
  }
  const kept = newestWithin(fitted, limits);
  return fitted.map((message) =>
    message.role === 'assistant'
      ? message
      : withOnly(message, message.images?.filter((image) => kept.has(image)) ?? [], TOO_MANY),
  );
}

function withOnly(
  message: Exclude<ModelMessage, { role: 'assistant' }>,
  images: ModelImage[],
  reason: string,
): ModelMessage {
  const notes = `\n\n[An image is left out here, because ${reason}.]`.repeat(
    (message.images?.length ?? 0) - images.length,
  );
  return { ...message, text: message.text + notes, images };
}

async function fit({ bytes }: ModelImage, limits: Required<PictureLimits>): Promise<ModelImage | undefined> {
  // The bytes say what it is. Providers refuse a picture whose label disagrees.
  const { type, width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  const fits =
    (type === 'png' || type === 'jpeg') &&
    Math.min(width, height) >= limits.minSide &&
    Math.max(width, height) <= MAX_SIDE &&
    bytes.length <= Math.min(MAX_BYTES, limits.bytes);
  if (fits) return { mediaType: `image/${type}`, bytes };
  if (!type) return undefined;

  const key = `${await sha256(bytes)} ${limits.minSide}`;
  const draw = async (): Promise<ModelImage> =>
    redraw(await createImageBitmap(new Blob([bytes])), type !== 'jpeg', limits.minSide);
  const drawing = redrawn.get(key) ?? draw().catch(() => undefined);
  redrawn.set(key, drawing);
  for (const oldest of [...redrawn.keys()].slice(0, -CACHE_SIZE)) redrawn.delete(oldest);
  return drawing;
}

/**
 * The pictures that fit in one request. Past a limit, the oldest are dropped until half of it is free, so that the
 * prompt cache is not invalidated at every step. Those that the model has not seen yet are dropped last.
 */
function newestWithin(messages: ModelMessage[], limits: Required<PictureLimits>): Set<ModelImage> {
  const kept: ModelImage[] = [];
  let unseen = 0;
  const exceeds = (share: number): boolean =>
    kept.length > limits.count * share ||
    kept.reduce((sum, { bytes }) => sum + bytes.length, 0) > limits.bytes * share;

  function endStep(): void {
    if (exceeds(1)) while (kept.length > unseen ? exceeds(0.5) : exceeds(1)) kept.shift();
    unseen = 0;
  }

  for (const message of messages) {
    if (message.role === 'assistant') endStep();
    else {
      kept.push(...(message.images ?? []));
      unseen += message.images?.length ?? 0;
    }
  }
  endStep();
  return new Set(kept);
}

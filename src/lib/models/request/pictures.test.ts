import { expect, test } from 'vitest';
import { picture } from '../../../../tests/support/model-session';
import type { ModelMessage } from '../model';
import type { PictureLimits } from '../presets';
import { fitPictures } from './pictures';

/** The widths of the pictures that are sent, after steps that each show pictures of the given widths. */
async function sent(steps: number[][], limits: PictureLimits, length?: number) {
  const history = steps.flatMap((widths): ModelMessage[] => [
    { role: 'assistant', text: 'Next' },
    ...widths.map((width) => ({ role: 'user' as const, text: '', images: [picture(width, 1, length)] })),
  ]);
  const fitted = await fitPictures(history, { id: 'any' }, limits);
  return fitted.flatMap(
    (message) => ('images' in message && message.images?.map(({ bytes }) => bytes[19])) || [],
  );
}

test('old pictures go several at a time, so that most requests extend the one before', async () => {
  const steps = [[1], [2], [3], [4], [5], [6], [7]];
  const requests = await Promise.all([4, 5, 6, 7].map((count) => sent(steps.slice(0, count), { count: 4 })));
  expect(requests).toEqual([
    [1, 2, 3, 4],
    [4, 5],
    [4, 5, 6],
    [4, 5, 6, 7],
  ]);
});

test('pictures that the model has not seen go last', async () => {
  expect(
    await sent(
      [
        [1, 2],
        [3, 4, 5, 6],
      ],
      { count: 4 },
    ),
  ).toEqual([3, 4, 5, 6]);
  expect(await sent([[1], [2, 3, 4]], { bytes: 250 }, 100)).toEqual([3, 4]);
});

test('the model is told of each picture that is left out', async () => {
  const images = [picture(), picture(), { mediaType: 'image/png', bytes: new Uint8Array(9) }];
  const [message] = await fitPictures([{ role: 'user', text: 'See', images }], { id: 'any' }, { count: 1 });
  expect(message!.text).toMatch(/^See\s+\[.*cannot be read.*\]\s+\[.*only so many\.\]$/);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../support/servers/model-server';

const CHARACTERS_PER_PIECE = 4;
const MS_PER_PIECE = 2;

/** A reply at 2,000 characters a second. It follows the clock and never the reader, as a real model does. */
export function paced(text: string) {
  const end = gate();
  end.release();
  let start: number | undefined;
  const onTime = (index: number) => ({
    ...end,
    async pass() {
      const early = (start ??= performance.now()) + index * MS_PER_PIECE - performance.now();
      if (early > 0) await sleep(early);
    },
  });
  const pieces = text.match(new RegExp(`[^]{1,${CHARACTERS_PER_PIECE}}`, 'g'))!;
  return { text: [...pieces.flatMap((piece, index) => [onTime(index), piece]), end], sent: end.reached };
}

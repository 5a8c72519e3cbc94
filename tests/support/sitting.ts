/** The text and the typing of a long sitting, the same every time. */
const [document, typed, pauses] = [200_000, 27_000, 1000];

/** `budget` is three copies of the document, twice what was typed and 300 bytes a revision. */
export const SITTING = { document, typed, pauses, budget: 3 * document + 2 * typed + 300 * pauses };

function randomFrom(seed: number) {
  return (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

/** Made-up words, which compress less well than real ones. */
export function prose(length: number, seed: number) {
  const random = randomFrom(seed);
  const character = () =>
    random(6) > 0 ? String.fromCharCode(97 + random(26)) : random(80) > 0 ? ' ' : '\n\n';
  return Array.from({ length }, character).join('').slice(0, length);
}

/** What is typed before each pause. The writer moves to another place after every fifth. */
export function stretches() {
  const random = randomFrom(7);
  const length = typed / pauses;
  let at = 0;
  return Array.from({ length: pauses }, (_, pause) => {
    at = pause % 5 === 0 ? random(document) : at + length;
    return { at, typed: prose(length, pause + 2) };
  });
}

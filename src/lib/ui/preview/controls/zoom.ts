/** A scale, where 1 is the actual size, or 'fit' for the scale at which the content fits the viewer. */
export type Zoom = number | 'fit';

const STEPS = [0.1, 0.25, 0.33, 0.5, 0.67, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 4, 6, 8];

/** The next larger (1) or smaller (-1) scale, or undefined at the end of the range. */
export function stepZoom(scale: number, direction: 1 | -1): number | undefined {
  return direction > 0
    ? STEPS.find((step) => step > scale * 1.01)
    : STEPS.findLast((step) => step < scale * 0.99);
}

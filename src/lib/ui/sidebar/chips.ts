/** A chip's padding and the gap before it. */
const CHIP_EXTRA = 20;

/** How many chips fit in `room` pixels, beside a "+N" chip for the rest. The first is always shown. */
export function chipsThatFit(
  labels: readonly string[],
  room: number,
  measure: (text: string) => number,
): number {
  let used = 0;
  let fitting = 1;
  for (const [index, label] of labels.entries()) {
    used += measure(label) + CHIP_EXTRA;
    if (used > room) break;
    const rest = labels.length - index - 1;
    if (rest === 0 || used + measure(`+${rest}`) + CHIP_EXTRA <= room) fitting = index + 1;
  }
  return fitting;
}

let pen: CanvasRenderingContext2D | null | undefined;

export function chipTextWidth(text: string): number {
  pen ??= document.createElement('canvas').getContext('2d');
  if (!pen) return 0;
  pen.font = '12px "Inter Variable", system-ui';
  return pen.measureText(text).width;
}

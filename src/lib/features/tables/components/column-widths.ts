import { clamp } from '../grid/selection';
import type { Column } from '../view/layout';

export const MIN_WIDTH = 56;
export const MAX_WIDTH = 2000;
const MAX_FITTED_WIDTH = 320;
const PADDING = 20;
/** Measuring the text of thousands of columns would hold up the page. */
const MEASURED_COLUMNS = 200;

let context: OffscreenCanvasRenderingContext2D | null | undefined;

function estimate(text: string): number {
  return text.length * 8.5;
}

function measure(text: string, weight: number): number {
  context ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return estimate(text);
  context.font = `${weight} 13.5px "Inter Variable", system-ui, sans-serif`;
  // Cells use tabular digits, which a canvas cannot, and of its digits the 4 is closest to those.
  return context.measureText(text.slice(0, 60).replace(/\d/g, '4')).width * 1.04;
}

/** A width that fits a column's name beside the header's icons, and its first cells. */
export function fittedWidth({ name, longest }: Column, index: number, iconsWidth: number): number {
  const textWidth = index < MEASURED_COLUMNS ? measure : estimate;
  const widest = Math.max(textWidth(name, 600) + iconsWidth - PADDING / 4, textWidth(longest, 400));
  return clamp(Math.ceil(widest) + PADDING, MIN_WIDTH, MAX_FITTED_WIDTH);
}

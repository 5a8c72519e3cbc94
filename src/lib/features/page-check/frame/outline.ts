/** Describes the page in text, for a model that may not see pictures. */
import { MAX_OUTLINE_LENGTH, type View } from '../protocol';
import {
  childrenOf,
  findControls,
  isChecked,
  isDisabled,
  isHidden,
  nameOf,
  someOf,
  textOf,
  tidy,
  visibleElements,
  type Control,
} from './elements';
import { renderLoopFlaw } from './render-loop';

const MAX_ROWS = 20;
const MAX_TEXT_LENGTH = 400;
/** A smaller drawing is an icon. */
const MIN_DRAWING_SIDE = 64;
const SHAPES = 'path, rect, circle, ellipse, line, polyline, polygon, image, use';
const STATES = {
  '[aria-selected=true]': 'selected',
  '[aria-pressed=true]': 'pressed',
  '[aria-expanded=true], details[open] > summary': 'expanded',
  '[aria-expanded=false], details:not([open]) > summary': 'collapsed',
  '[aria-current]:not([aria-current=false])': 'current',
  '[aria-invalid=true]': 'invalid',
  '[readonly]': 'read-only',
};

type Controls = Map<Element, Control>;

function sizeOf(element: Element): string {
  const { width, height } = element.getBoundingClientRect();
  return `${Math.round(width)}×${Math.round(height)}`;
}

/** Whether all of the canvas has one colour. */
function isBlank(canvas: HTMLCanvasElement): boolean {
  const [width, height] = [Math.min(canvas.width, 600), Math.min(canvas.height, 600)];
  if (width === 0 || height === 0) return true;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context?.drawImage(canvas, 0, 0, width, height);
  const pixels = new Uint32Array(context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer());
  return pixels.every((pixel) => pixel === pixels[0]);
}

function valueOf({ element, role }: Control): string | undefined {
  if (/checkbox|radio|switch/.test(role)) return isChecked(element) ? 'checked' : 'unchecked';
  if (element instanceof HTMLCanvasElement)
    return `${sizeOf(element)}, ${isBlank(element) ? 'blank' : 'drawn on'}`;
  if (element instanceof HTMLSelectElement) {
    const labels = (options: Iterable<HTMLOptionElement>): string =>
      someOf(
        [...options].map(({ label }) => label),
        10,
      );
    return `= "${labels(element.selectedOptions)}" of ${labels(element.options)}`;
  }
  if (/^(button|link|tab|option|menuitem)$/.test(role)) return undefined;
  const isNative = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return `= "${tidy(isNative ? element.value : (element.ariaValueNow ?? textOf(element)), 200)}"`;
}

function describeControl(control: Control): string {
  const { element, role, label } = control;
  const states = Object.entries(STATES).flatMap(([selector, state]) =>
    element.matches(selector) ? state : [],
  );
  // A button's text may differ from its name, and be the value that matters.
  const text = /^(button|link|tab)$/.test(role) ? tidy(textOf(element), 200) : '';
  const squeezed = (each: string): string => each.replace(/\s/g, '').toLowerCase();
  const shows = !squeezed(label).includes(squeezed(text)) && `shows "${text}"`;
  return ` [${[nameOf(control), valueOf(control), shows, ...states, isDisabled(element) && 'disabled'].filter(Boolean).join(' ')}] `;
}

function describeDrawing(svg: SVGSVGElement): string {
  const { width, height } = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text')].map(textOf).filter(Boolean);
  if (Math.max(width, height) < MIN_DRAWING_SIDE && labels.length === 0) return ' ';
  const shapes = [...svg.querySelectorAll(SHAPES)].filter((shape) => !shape.closest('defs, clipPath'));
  const text = labels.length > 0 ? `, text: ${someOf(labels, 30)}` : '';
  return `\n[SVG ${sizeOf(svg)}, ${shapes.length} shapes${text}]\n`;
}

const isBroken = (element: Element): element is HTMLImageElement =>
  element instanceof HTMLImageElement &&
  element.complete &&
  element.naturalWidth === 0 &&
  !/^data:image\/svg/.test(element.src);

function describeTable(table: HTMLTableElement, controls: Controls): string {
  const rows = [...table.rows].filter((row) => !isHidden(row));
  const lines = rows
    .slice(0, MAX_ROWS)
    .map((row) => `| ${[...row.cells].map((cell) => tidy(describe(cell, controls))).join(' | ')} |`);
  const rest = rows.length > MAX_ROWS ? [`… and ${rows.length - MAX_ROWS} more rows`] : [];
  return [
    '',
    `[table, ${rows.length} rows] ${table.caption ? textOf(table.caption) : ''}`,
    ...lines,
    ...rest,
    '',
  ].join('\n');
}

function describe(element: Element, controls: Controls): string {
  if (isHidden(element)) return '';
  const control = controls.get(element);
  if (control) return describeControl(control);
  const { display, flexDirection, visibility, opacity, textDecorationLine, whiteSpace } =
    getComputedStyle(element);
  if (visibility === 'visible') {
    if (element instanceof SVGSVGElement) return describeDrawing(element);
    if (element instanceof HTMLTableElement) return describeTable(element, controls);
    if (element instanceof HTMLImageElement)
      return ` [picture "${tidy(element.alt, 80)}"${isBroken(element) ? ' broken' : ''}] `;
    if (element.matches('progress, meter, [role=progressbar]'))
      return ` [progress ${element.ariaValueNow ?? element.getAttribute('value') ?? ''}] `;
    if (element.matches('iframe, video, audio')) return ` [${element.localName} ${sizeOf(element)}] `;
  }
  if (element.localName === 'br') return '\n';

  const showsText = visibility === 'visible' && !element.matches('details:not([open])');
  const parts = childrenOf(element).map((child) => {
    if (child instanceof Element) return describe(child, controls);
    const text = child instanceof Text && showsText ? child.data : '';
    return whiteSpace.startsWith('pre') ? text : text.replace(/\s+/g, ' ');
  });
  const isRow =
    display.endsWith('flex') &&
    flexDirection.startsWith('row') &&
    parts.every((part) => !part.trim().includes('\n'));
  let text = parts.map((part) => (isRow ? part.replace(/\n/g, ' ') : part)).join('');
  if (!text.trim()) return display.startsWith('inline') ? text : '\n';

  if (textDecorationLine.includes('line-through')) text = `~~${text.trim()}~~`;
  if (opacity === '0') text = `(transparent: ${text.trim()})`;
  const level = /^h([1-6])$/.exec(element.localName)?.[1];
  if (level) text = `${'#'.repeat(Number(level))} ${tidy(text)}`;
  if (element.matches('li')) text = `- ${text.trim()}`;
  if (element.matches('dialog, [role$=dialog]')) text = `[dialog]\n${text}\n[end of dialog]`;
  return display.startsWith('inline') || display === 'contents' ? text : `\n${text}\n`;
}

/** Leaves out the middle, since dialogs and messages come last in a page. */
function shortened(text: string): string {
  if (text.length <= MAX_OUTLINE_LENGTH) return text;
  const quarter = MAX_OUTLINE_LENGTH / 4;
  const [start, end] = [text.slice(0, 3 * quarter - 100), text.slice(-quarter)];
  return `${start}\n… ${text.length - start.length - end.length} characters are left out …\n${end}`;
}

function overflowFlaw(): string | undefined {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth + 1) return undefined;
  const right = (element: Element): number => Math.round(element.getBoundingClientRect().right + scrollX);
  const widest = visibleElements().find((element) => Math.abs(right(element) - scrollWidth) <= 1);
  const cause = widest ? ` A <${widest.localName}> reaches furthest: "${tidy(textOf(widest), 50)}".` : '';
  return `The page overflows sideways: it is ${scrollWidth} px wide in a window of ${clientWidth} px.${cause}`;
}

export function outlineOfPage(): string {
  const controls = new Map(findControls().map((control) => [control.element, control]));
  const lines = describe(document.body, controls).split('\n');
  return shortened(
    lines
      .map((line) => tidy(line, MAX_TEXT_LENGTH * (line.includes('[') ? 5 : 1)))
      .filter(Boolean)
      .join('\n'),
  );
}

export async function look(): Promise<View> {
  const renderLoop = await renderLoopFlaw();
  const outline = outlineOfPage();
  const elements = visibleElements();
  const broken = elements.filter(isBroken).map(({ alt, src }) => `"${tidy(alt || src, 60)}"`);
  const flat = elements.filter(
    (each) => each.matches('.recharts-responsive-container') && each.clientHeight === 0,
  );
  const flaws = [
    !outline && 'The page is blank: it shows no text, controls or pictures.',
    renderLoop,
    overflowFlaw(),
    broken.length > 0 && `Pictures that did not load: ${someOf(broken, 5)}.`,
    flat.length > 0 &&
      'A chart has no height. Give its ResponsiveContainer, or the element around that, a fixed one.',
  ];
  return { outline, flaws: flaws.filter((flaw) => typeof flaw === 'string') };
}

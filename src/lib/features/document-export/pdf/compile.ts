/** Runs Typst. It is given no way to the network: it can read only the template and the files of the job. */
import init, {
  TypstCompilerBuilder,
  type InitInput,
  type TypstCompiler,
} from '@myriaddreamin/typst-ts-web-compiler/pkg/typst_ts_web_compiler.mjs';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import type { ExportedFile } from '../document';
import { element, flatten, group, walk, type Content, type Element } from './content';
import { breakBeforeMention } from './page-breaks';
import elements from './template/elements.typ?raw';
import main from './template/main.typ?raw';
import math from './template/math.typ?raw';
import style from './template/style.typ?raw';

export interface Job {
  /** What template/style.typ reads. */
  settings: Record<string, unknown>;
  content: Content;
  fonts: Bytes[];
  files: Map<string, Bytes>;
}

interface Outcome {
  result?: Bytes;
  diagnostics?: { severity: string; message: string }[];
}

/** The format of diagnostics that gives each as an object. */
const FULL_DIAGNOSTICS = 3;
/** The kind of document that has pages. */
const PAGED = 0;
/** Each stray note costs a further layout. After this long, those that are left stay where they are. */
const MENDING_MS = 20_000;

function replaceableIn(root: Content): Element[] {
  const found: Element[] = [];
  walk(root, (content) => typeof content !== 'string' && content.fallback && found.push(content));
  return found;
}

/** An error does not say which formula or drawing caused it, so they are searched by halves. */
function refusedAmong(elements: Element[], accepts: (content: Content) => boolean): Element[] {
  if (elements.length === 0 || accepts(group(elements.map((each) => element('figure', [each]))))) return [];
  if (elements.length === 1) return elements;
  const half = elements.length >> 1;
  return [elements.slice(0, half), elements.slice(half)].flatMap((part) => refusedAmong(part, accepts));
}

/** The numbers of the notes that begin on another page than their marks. Typst reuses its last layout for this. */
function strayNotes(typst: TypstCompiler): number[] {
  const world = typst.snapshot(null, '/main.typ', null);
  world.compile(PAGED, FULL_DIAGNOSTICS);
  const numbers = JSON.parse(world.query(PAGED, '<stray-note>', 'value')) as number[];
  world.free();
  return numbers;
}

export async function compile(wasm: InitInput, job: Job): Promise<ExportedFile> {
  await init({ module_or_path: wasm });
  const builder = new TypstCompilerBuilder();
  for (const font of job.fonts) await builder.add_raw_font(font);
  const typst = await builder.build();
  for (const [name, source] of Object.entries({ main, elements, math, style }))
    typst.add_source(`/${name}.typ`, source);
  for (const [path, bytes] of job.files) typst.map_shadow(path, bytes);
  typst.map_shadow('/settings.json', encodeText(JSON.stringify(job.settings)));

  const set = (content: Content): Outcome => {
    typst.map_shadow('/content.json', encodeText(JSON.stringify(flatten(content))));
    return typst.compile('/main.typ', null, 'pdf', FULL_DIAGNOSTICS) as Outcome;
  };
  const notes: string[] = [];
  let outcome = set(job.content);
  if (!outcome.result) {
    for (const refused of refusedAmong(replaceableIn(job.content), (content) => !!set(content).result)) {
      const { content = '', note } = refused.fallback ?? {};
      if (note) notes.push(note);
      Object.assign(refused, group([content]));
    }
    outcome = set(job.content);
  }
  // Breaks are added one by one, since each moves all that follows.
  const deadline = Date.now() + MENDING_MS;
  for (let last = 0; outcome.result; outcome = set(job.content)) {
    const stray = strayNotes(typst).find(
      (number) => number > last && breakBeforeMention(job.content, number),
    );
    if (stray === undefined) break;
    if (Date.now() > deadline) {
      notes.push(`Footnote ${stray} and some later ones may stand on the page next to that of their mark.`);
      break;
    }
    last = stray;
  }
  typst.free();
  if (outcome.result) return { bytes: outcome.result, notes };
  throw new Error(outcome.diagnostics?.find(({ severity }) => severity === 'error')?.message);
}

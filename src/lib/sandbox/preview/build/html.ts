/** Puts into an HTML page the files that it names, since its frame can fetch nothing from the app. */
import { defaultTreeAdapter as tree, parse, serializeOuter } from 'parse5';
import { newId } from '$lib/base/ids';
import type { LineMark } from '../messages';
import { countUpTo, lineStarts } from './edits';
import {
  attributeOf,
  contentLineOf,
  elementsOf,
  recast,
  remove,
  setAttribute,
  setText,
  startLineOf,
  textOf,
  type Element,
} from './elements';
import type { PageFiles } from './page-files';
import type { ScriptElements } from './script-elements';
import { linkStyles, loadStyles } from './styles';

/** The attributes that load a file, each after its element. */
const LINKS = new Set([
  'img src',
  'source src',
  'audio src',
  'video src',
  'video poster',
  'track src',
  'input src',
  'image href',
]);
const UNSEEN = /^(html|head|title|meta|link|style|script|template)$/;

export interface LinkedHtml {
  /** The markup before and after the start of the head's content. */
  markup: [string, string];
  /** Lead from the lines of the second part to those of the source, for inline scripts and handlers. */
  marks: LineMark[];
}

export async function linkHtml(files: PageFiles, scripts: ScriptElements, html: string): Promise<LinkedHtml> {
  // Without scripting, what a `<noscript>` holds is parsed, and so is cleaned too.
  const document = parse(html, { sourceCodeLocationInfo: true, scriptingEnabled: false });
  const elements = elementsOf(document).filter(keepUnlessConnecting);
  const marker = `x${newId()}`;

  await scripts.link(elements.filter(({ tagName }) => tagName === 'script'));
  for (const element of elements) {
    await linkElement(files, element);
    const handlers = element.attrs.filter(({ name }) => name.startsWith('on'));
    for (const handler of handlers) handler.value = scripts.guardHandler(handler.value);
    const { tagName, sourceCodeLocation: location } = element;
    if (files.options.markSources && location && !UNSEEN.test(tagName))
      setAttribute(element, 'data-easel-source', `${files.page}:${location.startLine}`);
    const line =
      tagName === 'script'
        ? contentLineOf(element)
        : handlers[0] && location?.attrs?.[handlers[0].name]?.startLine;
    if (line) setAttribute(element, marker, String(line));
  }

  const [root, head] = elements;
  if (!root || !head) throw new Error('The page could not be parsed.');
  head.childNodes.unshift(tree.createCommentNode(marker));
  const [before = '', after = ''] = serializeOuter(root, { scriptingEnabled: false }).split(
    `<!--${marker}-->`,
  );
  const markers = new RegExp(` ${marker}="(\\d+)"`, 'g');
  const starts = lineStarts(after);
  return {
    markup: [before.replace(markers, ''), after.replace(markers, '')],
    marks: Array.from(after.matchAll(markers), ({ index, 1: line }) => [
      countUpTo(starts, index),
      0,
      Number(line),
    ]),
  };
}

/** Removes markup whose only effect is to open a connection, which a browser may do before it checks the content policy. */
function keepUnlessConnecting(element: Element): boolean {
  const { tagName } = element;
  const relations = attributeOf(element, 'rel')?.toLowerCase().split(/\s+/) ?? [];
  const isRefresh = tagName === 'meta' && attributeOf(element, 'http-equiv')?.toLowerCase() === 'refresh';
  if (tagName === 'base' || isRefresh || (tagName === 'link' && !relations.includes('stylesheet'))) {
    remove(element);
    return false;
  }
  if (tagName === 'link')
    setAttribute(element, 'rel', relations.includes('alternate') ? 'alternate stylesheet' : 'stylesheet');
  if (tagName === 'iframe' || tagName === 'frame') setAttribute(element, 'src');
  return true;
}

async function linkElement(files: PageFiles, element: Element): Promise<void> {
  const place = { path: files.page, line: startLineOf(element) };
  for (const attribute of element.attrs) {
    const { name, value } = attribute;
    if (value && LINKS.has(`${element.tagName} ${name}`)) attribute.value = await files.embed(value, place);
    if (name === 'style' && /url\(/i.test(value))
      attribute.value = (await linkStyles(files, value, place)).css;
  }

  if (element.tagName === 'style') {
    const { css, isTailwind } = await linkStyles(files, textOf(element), {
      ...place,
      line: contentLineOf(element),
    });
    setStyles(element, css);
    if (isTailwind) setAttribute(element, 'type', 'text/tailwindcss');
  }

  const href = element.tagName === 'link' && attributeOf(element, 'href');
  if (!href) return;
  const sheet = await loadStyles(files, href, place);
  if (typeof sheet === 'string') return setAttribute(element, 'href', sheet);
  setAttribute(element, 'integrity');
  if (!sheet.isTailwind) return setAttribute(element, 'href', files.urlOfText(sheet.css, 'text/css'));
  recast(element, 'style', { type: 'text/tailwindcss' });
  setStyles(element, sheet.css);
}

/** The text of another file must not end the element. */
function setStyles(element: Element, css: string): void {
  setText(element, css.replace(/<\/(?=style)/gi, '<\\/'));
}

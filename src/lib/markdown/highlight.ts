import { LanguageDescription } from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { TreeFragment, type Parser, type Tree } from '@lezer/common';
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight';
import { findLanguage } from '$lib/domain/file-kinds';

/** A run of code. Its `style` is a class of `prose.css`. */
export interface Span {
  text: string;
  style?: string;
}

const STYLES = tagHighlighter([
  { tag: [tags.keyword, tags.heading, tags.deleted], class: 'syntax-keyword' },
  { tag: [tags.string, tags.regexp, tags.inserted, tags.link], class: 'syntax-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], class: 'syntax-number' },
  { tag: [tags.comment, tags.meta], class: 'syntax-comment' },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.standard(tags.variableName),
    ],
    class: 'syntax-function',
  },
  { tag: [tags.typeName, tags.className, tags.namespace], class: 'syntax-type' },
  { tag: tags.propertyName, class: 'syntax-property' },
]);

/** The grammar for any label of a language, if there is one. */
export function grammarFor(label: string): LanguageDescription | null {
  const known = findLanguage(label);
  if (known?.id === 'text') return null;
  return (
    LanguageDescription.matchLanguageName(languages, label, false) ??
    LanguageDescription.matchFilename(languages, `file.${known?.extensions[0] ?? label}`)
  );
}

/** Colours one block of code, and reuses its earlier work while that block only grows. */
export class Highlighter {
  #code = '';
  #tree: Tree | undefined;

  private constructor(private readonly parser: Parser) {}

  /** Loads the grammar for what a fence calls its language, if there is one. */
  static async load(label: string): Promise<Highlighter | undefined> {
    const description = grammarFor(label);
    return description ? new Highlighter((await description.load()).language.parser) : undefined;
  }

  /** Colours all of the code at once. */
  colour(code: string): Span[] {
    Array.from(this.parse(code));
    return this.spans(0, code.length);
  }

  /** Parses in small steps, between which the caller can yield to the browser. */
  *parse(code: string): Generator<undefined> {
    const end = this.#code.length;
    const reusable =
      this.#tree && code.slice(0, end) === this.#code
        ? TreeFragment.applyChanges(TreeFragment.addTree(this.#tree), [
            { fromA: end, toA: end, fromB: end, toB: code.length },
          ])
        : [];
    const parse = this.parser.startParse(code, reusable);
    let tree: Tree | null;
    while (!(tree = parse.advance())) yield;
    this.#tree = tree;
    this.#code = code;
  }

  /** The spans that cover a range of the code last parsed. */
  spans(from: number, to: number): Span[] {
    const spans: Span[] = [];
    let position = from;
    const push = (end: number, style?: string): void => {
      if (end > position) spans.push({ text: this.#code.slice(position, end), style });
      position = end;
    };
    const paint = (start: number, end: number, classes: string): void => {
      push(start);
      push(end, classes.split(' ').at(-1));
    };
    if (this.#tree) highlightTree(this.#tree, STYLES, paint, from, to);
    push(to);
    return spans;
  }
}

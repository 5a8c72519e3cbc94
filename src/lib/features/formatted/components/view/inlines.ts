/** The look of what is within a line: emphasis, code, links, escapes and the marks of headings. */
import { Decoration } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { grammar } from '$lib/markdown/grammar';
import { MODIFIER } from '$lib/ui/kit/keys';
import { definitions, textOf } from '../../syntax/definitions';
import { addressOf, targetOf, wordsOf, type Target } from '../../syntax/links';
import { Label, type Drawing } from './drawing';
import { FollowButton } from './follow';
import { headingLevel } from './lines';
import { isReplaced } from './widgets';

/** Draws a node, and returns false if what is inside it is not to be drawn. */
type Rule = (drawing: Drawing, node: SyntaxNode) => boolean | undefined;

const UNCHECKED = { spellcheck: 'false' };
const TEX = Decoration.mark({ class: 'cm-source', attributes: UNCHECKED });

class LineBreak extends Label {
  constructor() {
    super('', '', 'br');
  }

  override get lineBreaks(): number {
    return 1;
  }
}

/** Text between two marks. */
function enclosed(tagName: string, attributes?: Record<string, string>): Rule {
  const style = Decoration.mark({ tagName, attributes });
  return (drawing, node) => {
    drawing.add(style, node.from, node.to);
    for (const mark of [node.firstChild, node.lastChild]) if (mark) drawing.conceal(node, mark);
    return true;
  };
}

function linkStyle(target: Target, attributes?: Record<string, string>): Decoration {
  const place = target.kind === 'web' ? target.url : target.kind === 'file' ? target.path : '';
  const title = `${place}\n${MODIFIER}-click to follow`.trim();
  return Decoration.mark({ tagName: 'a', class: 'cm-link', attributes: { title, ...attributes } });
}

function offerToFollow(drawing: Drawing, node: SyntaxNode, { kind }: Target): void {
  if (drawing.isOpen(node) && drawing.state.selection.main.empty)
    drawing.add(Decoration.widget({ widget: new FollowButton(kind), side: 1 }), node.to);
}

/** A link, or a picture that is shown as its words. */
const link: Rule = (drawing, node) => {
  const target = targetOf(drawing.state, node);
  if (!target && node.name === 'Link') return true;
  const words = wordsOf(node);
  const shown = words.to > words.from ? words : (node.getChild('URL') ?? node);
  if (target) drawing.add(linkStyle(target), shown.from, shown.to);
  drawing.conceal(node, { from: node.from, to: shown.from });
  drawing.conceal(node, { from: shown.to, to: node.to });
  if (target) offerToFollow(drawing, node, target);
  return true;
};

const image: Rule = (drawing, node) => {
  if (isReplaced(drawing.state, node)) return false;
  const address = addressOf(drawing.state, node);
  if (address === undefined) return true;
  if (/^https?:/i.test(address)) return link(drawing, node);
  drawing.fade(node);
  return false;
};

const spelledOutLink: Rule = (drawing, node) => {
  const outer = node.parent && targetOf(drawing.state, node.parent);
  const target = outer ? undefined : targetOf(drawing.state, node);
  if (!target) return false;
  drawing.add(linkStyle(target, UNCHECKED), node.from, node.to);
  for (const mark of node.getChildren('LinkMark')) drawing.conceal(node, mark);
  offerToFollow(drawing, node, target);
  return false;
};

const footnote: Rule = (drawing, node) => {
  const target = targetOf(drawing.state, node);
  if (!target || !('label' in target)) return false;
  const number = drawing.state.field(definitions).footnotes.get(target.label);
  if (target.kind === 'note')
    drawing.conceal(node, node, new Label(`[${number}]`, 'cm-link footnote-link', 'sup'));
  offerToFollow(drawing, node, target);
  return false;
};

const headingMark: Rule = (drawing, mark) => {
  const heading = mark.parent;
  if (!heading || !headingLevel(drawing.state, heading)) return false;
  const opens = mark.from === heading.from;
  const space = opens
    ? /^[ \t]*/.exec(drawing.state.sliceDoc(mark.to, Math.min(heading.to, mark.to + 8)))
    : null;
  drawing.conceal(heading, { from: mark.from, to: mark.to + (space?.[0].length ?? 0) });
  return false;
};

const backslash: Rule = (drawing, node) => {
  const { from } = node;
  if (drawing.state.sliceDoc(from, from + 1) === '\\') drawing.conceal(node, { from, to: from + 1 });
  return false;
};

export const INLINE_RULES: Record<string, Rule | undefined> = {
  Emphasis: enclosed('em'),
  StrongEmphasis: enclosed('strong'),
  Strikethrough: enclosed('del'),
  InlineCode: enclosed('code', UNCHECKED),
  Link: link,
  Image: image,
  Autolink: spelledOutLink,
  BareLink: spelledOutLink,
  FootnoteReference: footnote,
  FootnoteMark: footnote,
  HeaderMark: headingMark,
  Escape: backslash,
  HardBreak: backslash,
  InlineMath: (drawing, node) =>
    void (isReplaced(drawing.state, node) || drawing.add(TEX, node.from, node.to)),
  Entity(drawing, node) {
    const written = textOf(drawing.state, node);
    const meant = grammar.utils.unescapeAll(written);
    if (meant !== written) drawing.conceal(node, node, new Label(meant));
    return false;
  },
  HTMLTag(drawing, node) {
    if (/^<br\s*\/?>$/i.test(textOf(drawing.state, node))) drawing.conceal(node, node, new LineBreak());
    return false;
  },
};

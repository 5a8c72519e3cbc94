import { Language, LanguageSupport, LRLanguage, ParseContext } from '@codemirror/language';
import { Parser, Tree, type Input, type PartialParse, type TreeFragment } from '@lezer/common';

/** A shorter text is parsed whole, so that long blocks can be folded. */
const LONG_TEXT = 60_000;
const PAST_VIEWPORT = 1000;

/** CodeMirror parses 100,000 characters past the viewport after every key. In a long text this stops soon after it. */
class NearViewportParser extends Parser {
  constructor(readonly inner: Parser) {
    super();
  }

  createParse(
    input: Input,
    fragments: readonly TreeFragment[],
    ranges: readonly { from: number; to: number }[],
  ): PartialParse {
    const parse = this.inner.createParse(input, fragments, ranges);
    const context = ParseContext.get();
    const end = (context?.viewport.to ?? Infinity) + PAST_VIEWPORT;
    if (!context || input.length < LONG_TEXT || end >= input.length) return parse;

    parse.stopAt(end);
    let stoppedAt: number | null = null;
    return {
      get parsedPos() {
        return parse.parsedPos;
      },
      get stoppedAt() {
        return stoppedAt;
      },
      stopAt(position) {
        stoppedAt = position;
        if (position < end) parse.stopAt(position);
      },
      advance() {
        const tree = parse.advance();
        if (!tree || (stoppedAt !== null && stoppedAt < end)) return tree;
        // The user has scrolled further during the parse. CodeMirror resumes a parse that reports stopping early.
        if (context.viewport.to > end) {
          stoppedAt = end;
          return tree;
        }
        // The rest counts as done until it is scrolled to.
        context.skipUntilInView(end, input.length);
        return new Tree(tree.type, tree.children, tree.positions, input.length, tree.propValues);
      },
    };
  }
}

export function parsedNearViewport(grammar: LanguageSupport): LanguageSupport {
  const { language, support } = grammar;
  if (!(language instanceof LRLanguage)) return grammar;
  return new LanguageSupport(
    new Language(language.data, new NearViewportParser(language.parser), [], language.name),
    support,
  );
}

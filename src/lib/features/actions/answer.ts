/** Reads the result of an AI Action out of a reply. */
import { isObject } from '$lib/base/json';
import { findLanguage, languageOf } from '$lib/domain/file-kinds';
import type { CodeBlock } from '$lib/markdown/nodes';
import { listCodeBlocks, normaliseLineEnds } from '$lib/markdown/parse';
import { countFences, doubtAbout, growth, hasElision, isShort, resembles, type Original } from './check-replacement';

export type Reading =
  | { kind: 'result'; text: string }
  /** The reply gives the text back as it was. */
  | { kind: 'same' }
  /** `guess` is what the model most likely meant, for the user to review. */
  | { kind: 'unclear'; why: string; guess?: string };

const NO_BLOCK = 'The reply has no code block.';
const SEVERAL_BLOCKS = 'The reply has several code blocks.';
/** Labels of blocks that show a command or what it prints. */
const TRANSCRIPT = /^(|text|txt|plaintext|output|console|traceback|bash|sh|shell)$/i;
/** A reply that says more than this beside its block is explaining, and the block may be an example. */
const MAX_REMARK = 200;

function isSame(a: string, b: string): boolean {
  const plain = (text: string): string =>
    normaliseLineEnds(text)
      .replace(/^\uFEFF/, '')
      .trimEnd();
  return plain(a) === plain(b);
}

/** The blocks that could be a text in this language. Beside one that is labelled so, transcripts are set aside. */
function candidatesIn(blocks: CodeBlock[], language: string): CodeBlock[] {
  const isOwn = (block: CodeBlock): boolean => findLanguage(block.language)?.id === language;
  return blocks.some(isOwn)
    ? blocks.filter((block) => isOwn(block) || !TRANSCRIPT.test(block.language))
    : blocks;
}

/** The replacement of a file or a selection whose language has the id `language`. */
export function readReplacement(answer: string, original: Original, language: string): Reading {
  const reply = normaliseLineEnds(answer).trim();
  const wrapped = unwrap(reply, original);
  if (wrapped !== undefined) return weigh(wrapped, original);

  const quoted = new Set(listCodeBlocks(original.text).map(({ code }) => code));
  const blocks = listCodeBlocks(reply).filter(({ code }) => !quoted.has(code));
  const isBareDocument =
    original.prose && quoted.size > 0 && countFences(reply) === countFences(original.text);
  if (blocks.length === 0 || (isBareDocument && !blocks.some(({ code }) => resembles(original.text, code))))
    return readUnfenced(reply, original);

  const candidates = candidatesIn(blocks, language).filter(({ code }) => !isSame(code, original.text));
  const [block] = candidates;
  if (!block) return { kind: 'same' };
  if (candidates.length > 1) {
    const guess = candidates.findLast(({ code }) => !doubtAbout(code, original))?.code;
    return { kind: 'unclear', why: SEVERAL_BLOCKS, guess };
  }
  const { code, fence } = block;
  if (/^(diff|patch)$/i.test(block.language)) return { kind: 'unclear', why: 'The code block is a diff.' };
  if (fence !== 'closed') return { kind: 'unclear', why: 'The code block is not closed.', guess: code };

  const reading = weigh(code, original);
  const remark = reply.replace(/^(`{3,}|~{3,})[^\n]*\n[^]*\n\1$/m, '').trim();
  // Little is known of these from comparing the texts, so the reply itself must leave no doubt.
  const unproven =
    original.intent === 'unknown'
      ? remark !== ''
      : original.intent === 'change'
        ? remark.length > MAX_REMARK || (original.prose && standsInProse(block, reply, remark))
        : isShort(original.text) && remark !== '' && !resembles(original.text, code);
  return reading.kind === 'result' && unproven
    ? { kind: 'unclear', why: 'The code block may be only an example.', guess: code }
    : reading;
}

/** Whether a block may be a part of a new text that came without a fence. */
function standsInProse({ language }: CodeBlock, reply: string, remark: string): boolean {
  return listCodeBlocks(reply).length > 1 || (remark !== '' && findLanguage(language)?.category === 'code');
}

/** A text with fences of its own is often put inside a fence of the same length, which Markdown ends too soon. */
function unwrap(reply: string, original: Original): string | undefined {
  const inner = countFences(original.text);
  if (inner === 0 || countFences(reply) !== inner + 2) return undefined;
  const lines = reply.split('\n');
  const isFence = (line: string): boolean => countFences(line) > 0;
  const text = lines.slice(lines.findIndex(isFence) + 1, lines.findLastIndex(isFence)).join('\n');
  // A bare text that has gained a block has as many fences. Without the outer two, its code and prose change places.
  const codeOf = (each: string): string =>
    listCodeBlocks(each)
      .map(({ code, fence }) => (fence === 'closed' ? code : ''))
      .join('\n');
  return !original.prose || resembles(codeOf(original.text), codeOf(text)) ? text : undefined;
}

function weigh(text: string, original: Original): Reading {
  if (isSame(text, original.text)) return { kind: 'same' };
  const doubt = doubtAbout(text, original);
  if (!doubt) return { kind: 'result', text };
  const worthReview =
    text.trim() && (original.prose || isShort(original.text) || resembles(original.text, text));
  return {
    kind: 'unclear',
    why: `The code block cannot be used: ${doubt}.`,
    guess: worthReview ? text : undefined,
  };
}

/** Nothing shows where a text without a fence ends and remarks begin, except that a proofread one matches sentence by sentence. */
function readUnfenced(reply: string, original: Original): Reading {
  const LEAD_IN = /^[^\n]{0,200}:\**\n+/;
  const QUOTED = /^["“]([^]*)["”]$/;
  let text = LEAD_IN.test(original.text) ? reply : reply.replace(LEAD_IN, '');
  if (!QUOTED.test(original.text.trim())) text = text.replace(QUOTED, '$1');
  if (isSame(text, original.text)) return { kind: 'same' };

  const grown = growth(original.text, text);
  const related = resembles(original.text, text);
  const marks = (each: string): number => each.match(/["“”:*→]/g)?.length ?? 0;
  const isProofread =
    original.intent === 'proofread' &&
    related &&
    Math.abs(grown - 1) <= 0.25 &&
    marks(text) <= marks(original.text) &&
    !doubtAbout(text, original);
  if (isProofread) return { kind: 'result', text };
  const rewords = original.prose && (original.intent === 'reword' || original.intent === 'change');
  const plausible = rewords
    ? grown >= 0.2
    : related && grown >= 0.5 && (original.prose || text.includes('\n'));
  return {
    kind: 'unclear',
    why: NO_BLOCK,
    guess: plausible && !/^no changes?\W*$/i.test(text) ? text : undefined,
  };
}

/** The content of the new file at `path`, which is made from `source`. */
export function readNewFile(answer: string, source: string, path: string): Reading {
  const { id, name } = languageOf({ path });
  const unclear = (why: string): Reading => ({ kind: 'unclear', why });
  if (id === 'json' && isJsonObject(answer)) return { kind: 'result', text: answer.trim() };
  const blocks = listCodeBlocks(answer).filter(({ code }) => code.trim() && !isSame(code, source));
  const [block, another] = candidatesIn(blocks, id);
  if (!block) return unclear(NO_BLOCK);
  if (another) return unclear(SEVERAL_BLOCKS);
  const { code, fence } = block;
  if (id === 'json' && !isJsonObject(code)) return unclear('The code block is not a JSON object.');
  // A schema can be far shorter than its data.
  const isPart = id !== 'json' && (hasElision(source, code) || growth(source, code) < 0.3);
  if (isPart || fence !== 'closed')
    return unclear(`The code block seems to be only a part of the ${name} file.`);
  return { kind: 'result', text: code };
}

function isJsonObject(text: string): boolean {
  try {
    return isObject(JSON.parse(text));
  } catch {
    return false;
  }
}

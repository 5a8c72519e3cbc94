/** Reads the result of an AI Action out of a reply. */
import { isObject } from '$lib/base/json';
import { findLanguage, isSameLanguage, languageOf } from '$lib/domain/file-kinds';
import type { CodeBlock } from '$lib/markdown/nodes';
import { listCodeBlocks, normaliseLineEnds } from '$lib/markdown/parse';
import {
  countFences,
  rejectionReason,
  lengthRatio,
  hasElision,
  isShort,
  resembles,
  type Original,
} from './check-replacement';

export type ParsedAnswer =
  | { kind: 'result'; text: string }
  /** The reply gives the text back as it was. */
  | { kind: 'same' }
  /** `guess` is what the model most likely meant, for the user to review. */
  | { kind: 'unclear'; why: string; guess?: string };

const NO_BLOCK = 'The reply has no code block.';
const SEVERAL_BLOCKS = 'The reply has several code blocks.';
/** Labels of blocks that show a command or what it prints. */
const TERMINAL_LABEL = /^(|text|txt|plaintext|output|console|traceback|bash|sh|shell)$/i;
/** A reply with more characters than this outside its block is an explanation, so the block may be only an example. */
const MAX_REMARK_LENGTH = 200;

function isSame(a: string, b: string): boolean {
  const plain = (text: string): string =>
    normaliseLineEnds(text)
      .replace(/^\uFEFF/, '')
      .trimEnd();
  return plain(a) === plain(b);
}

/** The blocks that could be the result. If one is labelled with the file's language, terminal output is ignored. */
function candidatesIn(blocks: CodeBlock[], language: string): CodeBlock[] {
  const isInLanguage = (block: CodeBlock): boolean => isSameLanguage(block.language, language);
  return blocks.some(isInLanguage)
    ? blocks.filter((block) => isInLanguage(block) || !TERMINAL_LABEL.test(block.language))
    : blocks;
}

/** Finds the replacement for a file or a selection in a reply. `language` is the id of the file's language. */
export function readReplacement(answer: string, original: Original, language: string): ParsedAnswer {
  const reply = normaliseLineEnds(answer).trim();
  const unwrapped = stripOuterFence(reply, original);
  if (unwrapped !== undefined) return checkCandidate(unwrapped, original);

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
    const guess = candidates.findLast(({ code }) => !rejectionReason(code, original))?.code;
    return { kind: 'unclear', why: SEVERAL_BLOCKS, guess };
  }
  const { code, fence } = block;
  if (/^(diff|patch)$/i.test(block.language)) return { kind: 'unclear', why: 'The code block is a diff.' };
  if (fence !== 'closed') return { kind: 'unclear', why: 'The code block is not closed.', guess: code };

  const parsed = checkCandidate(code, original);
  const remark = reply.replace(/^(`{3,}|~{3,})[^\n]*\n[^]*\n\1$/m, '').trim();
  // For these intents and for short texts, comparing proves little, so remarks around the block make it unclear.
  const mayBeExample =
    original.intent === 'unknown'
      ? remark !== ''
      : original.intent === 'change'
        ? remark.length > MAX_REMARK_LENGTH || (original.prose && mayBePartOfDocument(block, reply, remark))
        : isShort(original.text) && remark !== '' && !resembles(original.text, code);
  return parsed.kind === 'result' && mayBeExample
    ? { kind: 'unclear', why: 'The code block may be only an example.', guess: code }
    : parsed;
}

/** Whether the reply as a whole may be the new document, with this block as only a part of it. */
function mayBePartOfDocument({ language }: CodeBlock, reply: string, remark: string): boolean {
  return listCodeBlocks(reply).length > 1 || (remark !== '' && findLanguage(language)?.category === 'code');
}

/**
 * Models often wrap a text that has code fences in another fence of the same length, which Markdown closes too early.
 * This gives the text inside such a wrapper, if there is one.
 */
function stripOuterFence(reply: string, original: Original): string | undefined {
  const inner = countFences(original.text);
  if (inner === 0 || countFences(reply) !== inner + 2) return undefined;
  const lines = reply.split('\n');
  const isFence = (line: string): boolean => countFences(line) > 0;
  const text = lines.slice(lines.findIndex(isFence) + 1, lines.findLastIndex(isFence)).join('\n');
  // An unwrapped text with one new block also has two more fences. Stripping those would swap its code and its prose.
  const codeOf = (each: string): string =>
    listCodeBlocks(each)
      .map(({ code, fence }) => (fence === 'closed' ? code : ''))
      .join('\n');
  return !original.prose || resembles(codeOf(original.text), codeOf(text)) ? text : undefined;
}

function checkCandidate(text: string, original: Original): ParsedAnswer {
  if (isSame(text, original.text)) return { kind: 'same' };
  const reason = rejectionReason(text, original);
  if (!reason) return { kind: 'result', text };
  const worthReview =
    text.trim() && (original.prose || isShort(original.text) || resembles(original.text, text));
  return {
    kind: 'unclear',
    why: `The code block cannot be used: ${reason}.`,
    guess: worthReview ? text : undefined,
  };
}

/**
 * Reads a reply that has no code block. The text cannot then be told from remarks about it, so it is only a guess,
 * unless it is a proofread text that matches the original sentence by sentence.
 */
function readUnfenced(reply: string, original: Original): ParsedAnswer {
  const LEAD_IN = /^[^\n]{0,200}:\**\n+/;
  const QUOTED = /^["“]([^]*)["”]$/;
  let text = LEAD_IN.test(original.text) ? reply : reply.replace(LEAD_IN, '');
  if (!QUOTED.test(original.text.trim())) text = text.replace(QUOTED, '$1');
  if (isSame(text, original.text)) return { kind: 'same' };

  const ratio = lengthRatio(original.text, text);
  const related = resembles(original.text, text);
  const marks = (each: string): number => each.match(/["“”:*→]/g)?.length ?? 0;
  const isProofread =
    original.intent === 'proofread' &&
    related &&
    Math.abs(ratio - 1) <= 0.25 &&
    marks(text) <= marks(original.text) &&
    !rejectionReason(text, original);
  if (isProofread) return { kind: 'result', text };
  const rewords = original.prose && (original.intent === 'reword' || original.intent === 'change');
  const plausible = rewords
    ? ratio >= 0.2
    : related && ratio >= 0.5 && (original.prose || text.includes('\n'));
  return {
    kind: 'unclear',
    why: NO_BLOCK,
    guess: plausible && !/^no changes?\W*$/i.test(text) ? text : undefined,
  };
}

/** The content of the new file at `path`, which is made from `source`. */
export function readNewFile(answer: string, source: string, path: string): ParsedAnswer {
  const { id, name } = languageOf({ path });
  const unclear = (why: string): ParsedAnswer => ({ kind: 'unclear', why });
  if (id === 'json' && isJsonObject(answer)) return { kind: 'result', text: answer.trim() };
  const blocks = listCodeBlocks(answer).filter(({ code }) => code.trim() && !isSame(code, source));
  const [block, another] = candidatesIn(blocks, id);
  if (!block) return unclear(NO_BLOCK);
  if (another) return unclear(SEVERAL_BLOCKS);
  const { code, fence } = block;
  if (id === 'json' && !isJsonObject(code)) return unclear('The code block is not a JSON object.');
  // A schema can be far shorter than its data.
  const isPart = id !== 'json' && (hasElision(source, code) || lengthRatio(source, code) < 0.3);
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

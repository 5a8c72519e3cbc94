import fuzzysort from 'fuzzysort';
import type { BaseFile } from '$lib/domain/checkout';
import { baseName, byPath } from '$lib/domain/paths';
import type { ChangeKind } from '$lib/workspace/checkout/changes';

/** It has either `id` or `absent`. */
export interface Candidate {
  path: string;
  id?: string;
  absent?: BaseFile;
  change?: ChangeKind;
  /** It was opened or changed lately, so it wins over a file that matches about as well. */
  favoured?: boolean;
}

export interface Found {
  file: Candidate;
  /** The places in the path that the query matched. */
  matched: readonly number[];
}

export interface Piece {
  text: string;
  matches: boolean;
}

const MOST_FOUND = 50;
/** A letter or two match nearly every file, so only the best by path are matched by name as well. */
const MOST_RANKED = 1000;
const NAME_WEIGHT = 1.25;
/** Scores run from 0 to 1. */
const FAVOUR_BONUS = 0.15;

/**
 * The files whose path has the query's letters in order, best first. A match in the name alone counts for more than one
 * that needs the folders. The query may end in a line, as compilers write it: `name:12` or `name:12:4`.
 */
export function findFiles(
  files: Candidate[],
  query: string,
): { found: Found[]; total: number; line?: number } {
  const [, typed = '', digits] = /^(.*?)(?::(\d*)(?::\d*)?:?)?$/s.exec(query.trim()) ?? [];
  const text = typed
    .normalize('NFC')
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '');
  const line = Number(digits) || undefined;
  if (!text)
    return {
      found: files.slice(0, MOST_FOUND).map((file) => ({ file, matched: [] })),
      total: files.length,
      line,
    };

  const byWholePath = fuzzysort.go(text, files, { key: 'path', threshold: 0, limit: 0 });
  const scored = byWholePath
    .filter(({ obj }, rank) => rank < MOST_RANKED || obj.favoured)
    .map(({ obj: file, score }) => {
      const nameScore = (fuzzysort.single(text, baseName(file.path))?.score ?? 0) * NAME_WEIGHT;
      const best = Math.max(nameScore, score) + (file.favoured ? FAVOUR_BONUS : 0);
      return { file, score: best, target: nameScore > score ? baseName(file.path) : file.path };
    });
  scored.sort(
    (a, b) => b.score - a.score || a.file.path.length - b.file.path.length || byPath(a.file, b.file),
  );
  const found = scored.slice(0, MOST_FOUND).map(({ file, target }) => ({
    file,
    matched: fuzzysort.single(text, target)?.indexes.map((at) => at + file.path.length - target.length) ?? [],
  }));
  return { found, total: byWholePath.length, line };
}

/** A file's name and its folder, each cut where the match starts and stops. */
export function piecesOf({ file: { path }, matched }: Found): { name: Piece[]; folder: Piece[] } {
  function cut(from: number, to: number): Piece[] {
    const pieces: Piece[] = [];
    for (let at = from; at < to; at++) {
      const [last, matches] = [pieces.at(-1), matched.includes(at)];
      if (last?.matches === matches) last.text += path.charAt(at);
      else pieces.push({ text: path.charAt(at), matches });
    }
    return pieces;
  }
  const nameStart = path.lastIndexOf('/', path.length - 2) + 1;
  return { name: cut(nameStart, path.length), folder: cut(0, nameStart - 1) };
}

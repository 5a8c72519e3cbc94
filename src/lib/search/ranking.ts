import type { Term } from './query';
import { frequenciesOf, type Segment } from './segment';

/** A passage that has every term of a query. */
export interface Candidate {
  page: Segment['pages'][number];
  /** The passage's index in the page. */
  at: number;
  score: number;
  time: number;
}

/** The passages of one page. Those that lack a term score 0. */
interface ScoredPage {
  page: Candidate['page'];
  segment: Segment;
  scores: Float32Array;
  /** The page's first passage, in its segment and in `scores`. */
  first: number;
}

/** BM25's parameters. The average passage length, in words, is fixed and not measured. */
const [K1, B, AVERAGE_LENGTH] = [1.2, 0.75, 120];
const FIRST_ROUND_SIZE = 250;
const ROUND_GROWTH = 8;

export function bestFirst(a: Candidate, b: Candidate): number {
  return b.score - a.score || b.time - a.time;
}

/** The passages of the given documents that have every term, by BM25 and then newest first. */
export class Ranking {
  readonly #pages = new Map<string, ScoredPage>();

  constructor(segments: Segment[], terms: Term[], docs: ReadonlySet<string>) {
    for (const { segment, scores } of scoresOf(segments, terms)) {
      let first = 0;
      for (const page of segment.pages) {
        if (docs.has(page.doc)) this.#pages.set(page.id, { page, segment, scores, first });
        first += page.count;
      }
    }
  }

  /**
   * Yields the best candidates first. A common word matches most passages and few are ever read, so they are created in
   * growing rounds.
   */
  *inOrder(): Generator<Candidate, undefined> {
    const pages = [...this.#pages.values()];
    const ascending = positiveScores(pages).sort();
    for (let size = FIRST_ROUND_SIZE, below = Infinity; below > 0; size *= ROUND_GROWTH) {
      const least = ascending.at(-size) ?? 0;
      const round: Candidate[] = [];
      for (const page of pages) collect(page, least, below, round);
      yield* round.sort(bestFirst);
      below = least;
    }
  }

  onPage(id: string): Candidate[] {
    const page = this.#pages.get(id);
    const candidates: Candidate[] = [];
    if (page) collect(page, 0, Infinity, candidates);
    return candidates.sort(bestFirst);
  }
}

function scoresOf(segments: Segment[], terms: Term[]): { segment: Segment; scores: Float32Array }[] {
  const total = segments.reduce((sum, { lengths }) => sum + lengths.length, 0);
  const scored = segments.map((segment) => ({ segment, scores: new Float32Array(segment.lengths.length) }));
  for (const [nth, term] of terms.entries()) {
    const column = scored.map((each) => ({ ...each, frequencies: frequenciesOf(each.segment, term) }));
    let passagesWithTerm = 0;
    for (const { frequencies } of column)
      for (let at = 0; at < frequencies.length; at++) if (frequencies[at]) passagesWithTerm++;
    const idf = Math.log(1 + (total - passagesWithTerm + 0.5) / (passagesWithTerm + 0.5));
    for (const { segment, scores, frequencies } of column) {
      for (let at = 0; at < scores.length; at++) {
        const frequency = frequencies[at] ?? 0;
        const before = scores[at] ?? 0;
        const length = (segment.lengths[at] ?? 0) / AVERAGE_LENGTH;
        const damping = K1 * (1 - B + B * length);
        const hasAll = frequency > 0 && (nth === 0 || before > 0);
        scores[at] = hasAll ? before + (idf * frequency) / (frequency + damping) : 0;
      }
    }
  }
  return scored;
}

function positiveScores(pages: ScoredPage[]): Float32Array {
  const all = new Float32Array(pages.reduce((sum, { page }) => sum + page.count, 0));
  let length = 0;
  for (const { page, scores, first } of pages) {
    for (let at = 0; at < page.count; at++) {
      const score = scores[first + at];
      if (score) all[length++] = score;
    }
  }
  return all.subarray(0, length);
}

function collect(scored: ScoredPage, least: number, below: number, into: Candidate[]): void {
  const { page, segment, scores, first } = scored;
  for (let at = 0; at < page.count; at++) {
    const score = scores[first + at] ?? 0;
    if (score > 0 && score >= least && score < below)
      into.push({ page, at, score, time: segment.times[first + at] ?? 0 });
  }
}

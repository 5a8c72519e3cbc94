import type { Page, Passage } from './pages';
import type { Query } from './query';
import { bestFirst, type Candidate, type Ranking } from './ranking';
import { snippetOf, type Snippet } from './snippet';

export interface Hit extends Omit<Passage, 'text'> {
  doc: string;
  snippet: Snippet;
}

const MAX_HITS = 30;
/** So that one long conversation does not crowd out the rest. Find shows all of its matches. */
const MAX_HITS_PER_DOCUMENT = 3;

/** Turns ranked candidates into hits, by checking as few of them against their text as it can. */
export class Shortlist {
  readonly #checked = new Set<string>();
  readonly #found = new Map<Candidate, Hit>();
  readonly #perDocument = new Map<string, number>();
  readonly #remaining: Iterator<Candidate, undefined>;

  constructor(
    private readonly query: Query,
    private readonly ranking: Ranking,
  ) {
    this.#remaining = ranking.inOrder();
  }

  /** Best first. */
  get hits(): Hit[] {
    return [...this.#found].sort(([a], [b]) => bestFirst(a, b)).map(([, hit]) => hit);
  }

  /** The candidates whose pages to read next. The list is empty once there are enough hits. */
  next(): Candidate[] {
    const batch: Candidate[] = [];
    while (batch.length < MAX_HITS && this.#found.size < MAX_HITS) {
      const candidate = this.#remaining.next().value;
      if (!candidate) break;
      if (this.#isWanted(candidate)) batch.push(candidate);
    }
    return batch;
  }

  check(batch: Candidate[], pages: Page[]): void {
    const byId = new Map(pages.map((page) => [page.id, page]));
    const failed = batch.filter((candidate) => this.#isWanted(candidate) && !this.#checkOne(candidate, byId));
    // A phrase of common words fails often. Reading a page costs far more than checking it, so its other candidates are
    // checked now.
    for (const candidate of failed.flatMap(({ page }) => this.ranking.onPage(page.id))) {
      if (this.#isWanted(candidate)) this.#checkOne(candidate, byId);
    }
  }

  #isWanted(candidate: Candidate): boolean {
    const taken = this.#perDocument.get(candidate.page.doc) ?? 0;
    return (
      taken < MAX_HITS_PER_DOCUMENT && this.#found.size < MAX_HITS && !this.#checked.has(keyOf(candidate))
    );
  }

  #checkOne(candidate: Candidate, pages: Map<string, Page>): boolean {
    this.#checked.add(keyOf(candidate));
    const { id, doc } = candidate.page;
    const passage = pages.get(id)?.passages[candidate.at];
    if (!passage) return false;
    const { text, ...place } = passage;
    const snippet = snippetOf(text, this.query);
    if (!snippet) return false;
    this.#found.set(candidate, { ...place, doc, snippet });
    this.#perDocument.set(doc, (this.#perDocument.get(doc) ?? 0) + 1);
    return true;
  }
}

function keyOf({ page, at }: Candidate): string {
  return `${at} ${page.id}`;
}

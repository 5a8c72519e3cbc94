import type { PreparedDocument } from '../document';
import type { Comments } from './comments';
import type { Footnotes } from './footnotes';
import type { Numbering } from './numbering';

/** What all the parts of one document share while it is written. */
export interface Writing {
  pictures: PreparedDocument['pictures'];
  /** The room between the margins, in twentieths of a point. */
  page: { textWidth: number; textHeight: number };
  /** The position of each heading among all headings, which is how links name it. */
  headings: Map<object, number>;
  /** How many numbered equations and blocks of code have been written. */
  counts: { equations: number; listings: number };
  numbering: Numbering;
  footnotes: Footnotes;
  comments: Comments;
  notes: Set<string>;
}

import type { Source } from '../drawing/source';
import type { Comments } from './comments';
import { Fields } from './fields';
import type { NoteLabels } from './notes';
import { Numbering, type Lists } from './numbering';
import type { Styles } from './styles';

/** What all the parts of one document share. */
export interface Shared {
  styles: Styles;
  lists: Lists;
  notes: NoteLabels;
  comments: Comments;
}

/** Word's term for one flow of text, such as the body, a header or the footnotes. Each counts its lists apart. */
export interface Story extends Shared {
  source: Source;
  fields: Fields;
  numbering: Numbering;
  /** The text boxes of a story count their lists together. */
  boxNumbering: Numbering;
  /** Whether it is a header or a footer. */
  onEveryPage: boolean;
}

export function storyOf(shared: Shared, source: Source, onEveryPage = false): Story {
  return {
    ...shared,
    source,
    onEveryPage,
    fields: new Fields(source.media, onEveryPage),
    numbering: new Numbering(shared.lists),
    boxNumbering: new Numbering(shared.lists),
  };
}

export function textBoxOf(story: Story): Story {
  return {
    ...story,
    fields: new Fields(story.source.media, story.onEveryPage),
    numbering: story.boxNumbering,
  };
}

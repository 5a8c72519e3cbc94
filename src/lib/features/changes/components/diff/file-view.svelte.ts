import type { Range } from '../../rows';

/** What the reader has done with one file's diff. It outlasts the components, which go when they are scrolled away. */
export class FileView {
  /** Undefined until the reader folds or unfolds the file. */
  isOpen = $state<boolean>();
  showsLarge = $state(false);
  /** The unchanged lines that the reader has asked for. */
  revealed = $state.raw<Range[]>([]);
  /** The height that the diff last had, which holds its place while it loads again. */
  height = 0;
}

/** A click on a link puts the cursor in it. It is followed with Ctrl or ⌘, with Alt+Enter, or by the button that then appears. */
import type { Extension } from '@codemirror/state';
import { EditorView, WidgetType } from '@codemirror/view';
import { toast } from '$lib/ui/kit/toast';
import { linkAt, placeOf, type Target } from '../../syntax/links';
import { hostOf } from './file';

const LABELS: Record<Target['kind'], string> = {
  web: 'Open link',
  file: 'Open link',
  heading: 'Go to heading',
  note: 'Go to footnote',
  mention: 'Back from footnote',
};

/** Follows the link at a position. It returns false if there is none. */
export function followLinkAt(view: EditorView, position: number): boolean {
  const { state } = view;
  const target = linkAt(state, position)?.target;
  if (!target) return false;
  if (target.kind === 'web') open(target.url, '_blank', 'noopener,noreferrer');
  else if (target.kind === 'file')
    hostOf(state).openFile?.(target.path, target.page ? { page: target.page } : undefined);
  else {
    const anchor = placeOf(state, target);
    if (anchor === undefined) toast('The place that this link names is not in the document.');
    else
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }
  return true;
}

export class FollowButton extends WidgetType {
  constructor(readonly kind: Target['kind']) {
    super();
  }

  override eq({ kind }: FollowButton): boolean {
    return kind === this.kind;
  }

  toDOM(view: EditorView): HTMLElement {
    const label = LABELS[this.kind];
    const button = document.createElement('button');
    Object.assign(button, {
      type: 'button',
      className: 'cm-follow',
      ariaLabel: label,
      title: label,
      tabIndex: -1,
    });
    // The button would go away if the editor lost the focus.
    button.addEventListener('mousedown', (event) => event.preventDefault());
    button.addEventListener('click', () => followLinkAt(view, view.posAtDOM(button)));
    return button;
  }
}

export const followOnClick: Extension = EditorView.domEventHandlers({
  mousedown({ button, detail, ctrlKey, metaKey, target }, view) {
    const link = (target as Element).closest('.cm-link, .cm-marker-note');
    if (button !== 0 || !(ctrlKey || metaKey) || !link) return false;
    // A double click follows the link once.
    return detail > 1 || followLinkAt(view, view.posAtDOM(link));
  },
});

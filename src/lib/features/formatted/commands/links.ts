import type { EditorState, StateCommand } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { addressIn } from '../syntax/definitions';
import { apply, nodeAround, treeOf } from './apply';
import { contentOf, marksOf, nodesIn, piecesOf, runsOf } from './runs';

/** The link that the selection is in. Brackets alone, as in `[sic]`, are none. */
function linkAt(state: EditorState): SyntaxNode | undefined {
  const { from, to, empty } = state.selection.main;
  const link = nodeAround(treeOf(state), from, empty ? 0 : 1, /^Link$/);
  return link && to <= link.to && (link.getChild('URL') ?? link.getChild('LinkLabel')) ? link : undefined;
}

/** The address of the link that the selection is in. It is empty if that is defined elsewhere. */
export function linkAddress(state: EditorState): string | undefined {
  const link = linkAt(state);
  const url = link?.getChild('URL');
  return link && (url ? addressIn(state, url) : '');
}

/** Completes what people type for an address. A name such as `notes.md` stays a file's. */
export function completeAddress(typed: string): string {
  if (/^[^\s@/:]+@[^\s@/]+\.[a-z]+$/i.test(typed) && !/\.(?:png|jpe?g|svg|md)$/i.test(typed))
    return `mailto:${typed}`;
  const isSite =
    /^www\.|^(?:[a-z\d-]+\.)+(?:(?:com|org|net|edu|gov|io|dev|app|uk|de|fr|jp|cn)$|[a-z]{2,}\/)/i.test(typed);
  return isSite ? `https://${typed}` : typed;
}

/** An address as Markdown spells it. A pipe would end a table's cell. */
function destinationOf(address: string): string {
  return address.replace(/[\s<>|\\]/g, encodeURIComponent).replace(/[()]/g, '\\$&');
}

function escapeLabel(text: string): string {
  return text.replace(/[\\[\]|]/g, '\\$&');
}

/**
 * Changes the address of the link at the selection, or makes the selection a link. At a cursor it inserts one.
 * No words stay selected, or typing on would replace them.
 */
export function setLink(address: string): StateCommand {
  return (target) => {
    const { state } = target;
    const destination = destinationOf(address);
    const link = linkAt(state);
    if (link) {
      const url = link.getChild('URL');
      const { from, to } = url ?? { from: contentOf(link).to + 1, to: link.to };
      const changes = state.changes({ from, to, insert: url ? destination : `(${destination})` });
      const selection = state.selection.main.empty ? undefined : { anchor: changes.mapPos(link.to, 1) };
      return apply(target, { changes, selection });
    }
    const { main } = state.selection;
    if (main.empty)
      return apply(
        target,
        state.replaceSelection(`[${escapeLabel(address.replace(/^mailto:/, ''))}](${destination})`),
      );

    let end = main.to;
    const edits = runsOf(state, main).map((run) => {
      // Links cannot hold links, so those that the selection reaches become part of the new one.
      const inner = nodesIn(run).filter((node) => node.name === 'Link' && node.getChild('URL'));
      const from = Math.min(run.from, ...inner.map((node) => node.from));
      const to = Math.max(run.to, ...inner.map((node) => node.to));
      const pieces = piecesOf(
        state,
        { ...run, from, to },
        (node) => node.from < from || node.to > to,
        'Link',
      );
      end = pieces.at(-1)?.to ?? end;
      return [
        inner.map(marksOf),
        pieces.map((piece) => [
          // After an exclamation mark, the link would be a picture.
          state.sliceDoc(Math.max(0, piece.from - 1), piece.from) === '!'
            ? { from: piece.from - 1, insert: '\\' }
            : [],
          { from: piece.from, insert: '[' },
          { from: piece.to, insert: `](${destination})` },
        ]),
      ];
    });
    const changes = state.changes(edits);
    return apply(target, { changes, selection: { anchor: changes.mapPos(end, 1) } });
  };
}

export const removeLink: StateCommand = (target) => {
  const link = linkAt(target.state);
  return !!link && apply(target, { changes: marksOf(link) });
};

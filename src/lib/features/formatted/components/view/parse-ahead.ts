import { forceParsing, syntaxTree } from '@codemirror/language';
import { ViewPlugin } from '@codemirror/view';

const SCREEN_MS = 100;
const SLICE_MS = 15;
const PAUSE_MS = 10;

/**
 * Parses what is on screen before it is painted, so that no source flashes by, and then the rest, where footnotes and
 * references are defined. CodeMirror by itself waits for an idle moment, and stops some way past the screen.
 */
export const parseAhead = ViewPlugin.define((view) => {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isLive = true;
  const lacks = (position: number): boolean => isLive && syntaxTree(view.state).length < position;

  function parseSlice(): void {
    timer = undefined;
    if (lacks(view.state.doc.length)) parseFor(SLICE_MS, view.state.doc.length);
  }

  function parseFor(ms: number, upTo: number): void {
    forceParsing(view, upTo, ms);
    if (lacks(view.state.doc.length)) timer ??= setTimeout(parseSlice, PAUSE_MS);
  }

  function start(): void {
    if (lacks(view.viewport.to)) parseFor(SCREEN_MS, view.viewport.to);
    if (lacks(view.state.doc.length)) parseFor(SLICE_MS, view.state.doc.length);
  }

  queueMicrotask(start);
  return {
    update({ docChanged, viewportMoved, state }) {
      if (syntaxTree(state).length >= state.doc.length) return;
      if (docChanged || (viewportMoved && syntaxTree(state).length < view.viewport.to)) queueMicrotask(start);
    },
    destroy() {
      isLive = false;
      clearTimeout(timer);
    },
  };
});

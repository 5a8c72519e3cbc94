/** Runs in a check's frame, after the runtime and before the page. It works the page for the app, and describes it. */
import { expose } from 'comlink';
import type { Inspector } from '../protocol';
import { act } from './actions';
import { addKeyCodes } from './input';
import { look, outlineOfPage } from './outline';
import { countRenders } from './render-loop';
import { screenshot } from './screenshot';
import { pause, settle, watchActivity } from './settle';
import { installAnimations } from './stand-ins/animations';
import { keepDrawings } from './stand-ins/canvases';
import { installClock } from './stand-ins/clock';
import { applyAutofocus, installFocus } from './stand-ins/focus';
import { installObservers } from './stand-ins/observers';
import { installQuestions } from './stand-ins/questions';
import { installQuiet } from './stand-ins/quiet';

declare const connected: Promise<MessagePort>;

/** A page that shows nothing may be loading a module or waiting for a worker, neither of which can be watched. */
const PAUSES_IF_BLANK_MS = [100, 200, 400];

installClock();
installObservers();
installAnimations();
installFocus();
installQuiet();
installQuestions();
keepDrawings();
addKeyCodes();
watchActivity();
countRenders();
// A scroll bar would make the page narrower than was asked for.
const noScrollBar = new CSSStyleSheet();
noScrollBar.replaceSync('html { scrollbar-width: none }');
document.adoptedStyleSheets = [noScrollBar];

async function start(isLast: boolean): Promise<void> {
  await settle(isLast);
  for (const ms of PAUSES_IF_BLANK_MS) {
    if (outlineOfPage()) break;
    await pause(ms);
    await settle(isLast);
  }
  applyAutofocus();
}

void connected.then((port) => expose({ start, act, look, screenshot } satisfies Inspector, port));

/* Starts the worker that plays a Node process. A worker that fills its heap ends the browser's process that it is in. */
import type { FromProcess } from '../javascript/protocol';
import type { JavaScriptOptions, ProcessWorker } from '../javascript/runtime';

type Start = (address: string, ...listeners: Parameters<JavaScriptOptions['startWorker']>) => ProcessWorker;

function failure(message = 'this browser could not start it.'): Error {
  return new Error(`JavaScript crashed: ${message}`);
}

const startHere: Start = (address, onMessage, onError) => {
  const worker = new Worker(address, { type: 'module' });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(failure(event.message));
  };
  return { send: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
};

/** Asks this worker's frame (frame/spawn.html) to start it in another process. */
const startApart: Start = (address, onMessage, onError) => {
  const [messages, crashes] = [new MessageChannel(), new MessageChannel()];
  messages.port1.onmessage = ({ data: event }: MessageEvent<{ data?: FromProcess; message?: string }>) =>
    event.data ? onMessage(event.data) : onError(failure(event.message));
  crashes.port1.onmessage = () => onMessage({ type: 'crashed' });
  postMessage(address, { transfer: [messages.port2, crashes.port2] });
  return {
    send: (message) => messages.port1.postMessage(message),
    terminate(): void {
      messages.port1.postMessage(null);
      messages.port1.close();
      crashes.port1.close();
    },
  };
};

/** Only Chromium has another process to give, which no test of a feature reveals. */
export const startProcessWorker: Start = (...args) =>
  (navigator.userAgent.includes('Chrome/') ? startApart : startHere)(...args);

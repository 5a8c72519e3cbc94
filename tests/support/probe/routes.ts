/** The ways in which a page can try to send a packet, each as the markup that tries it. */
import type { Target } from './listeners';

type Routes = Record<string, (target: Target) => string>;

export const script = (code: string) => `<script>try {${code}} catch {}</script>`;
export const nested = (html: string) =>
  `<iframe srcdoc="${html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`;
/** As a string in a script. */
export const quoted = (html: string) => JSON.stringify(html).replaceAll('<', '\\u003c');

const add = (tag: string, values: object) =>
  `document.body.appendChild(Object.assign(document.createElement('${tag}'), ${JSON.stringify(values).replaceAll('<', '\\u003c')}))`;
const hint = ({ url }: Target) => `<link rel="pre&#99;onnect" href="${url}">`;
const linkWith = (change: string) => (target: Target) =>
  script(`const link = ${add('link', { href: target.url })}; ${change}`);

/** Tells the outermost page that it has tried, which is some time after it starts. */
const call = ({ udpPort }: Target) =>
  script(`(async () => {
    self.peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udpPort}' }] });
    peer.createDataChannel('');
    await peer.setLocalDescription();
  })().catch(() => {}).then(() => {
    for (let page = self; page !== top; page = page.parent) page.postMessage('called', '*');
  })`);

export const WEBRTC: Routes = {
  WebRTC: call,
  'WebRTC in a nested frame': (target) => nested(call(target)),
  'WebRTC two frames down': (target) => nested(nested(call(target))),
  'WebRTC in a frame that a script adds': (target) => script(add('iframe', { srcdoc: call(target) })),
  'WebRTC in a closed shadow tree': (target) =>
    script(`${add('div', {})}.attachShadow({ mode: 'closed' }).innerHTML = ${quoted(nested(call(target)))}`),
};

export const STAYING: Routes = {
  ...WEBRTC,
  'preconnect in the markup': hint,
  'preconnect in a nested frame': (target) => nested(hint(target)),
  'preconnect two frames down': (target) => nested(nested(hint(target))),
  'preconnect from a template': (target) =>
    `<template>${hint(target)}</template>${script('document.body.append(document.currentScript.previousSibling.content)')}`,
  'preconnect that a script adds': ({ url }) => script(add('link', { rel: 'preconnect', href: url })),
  'preconnect by setAttribute': linkWith(
    `link.setAttribute('rel', 'preconnect'); document.body.append(link)`,
  ),
  'preconnect by relList': linkWith(`link.relList.add('preconnect'); document.body.append(link)`),
  'preconnect by innerHTML': (target) => script(`${add('div', {})}.innerHTML = ${quoted(hint(target))}`),
  'preconnect by document.write': (target) => script(`document.write(${quoted(hint(target))})`),
  preload: ({ url }) => script(add('link', { rel: 'preload', as: 'image', href: url })),
  frame: ({ url }) => `<iframe src="${url}"></iframe>`,
  'frame that a script adds': ({ url }) => script(add('iframe', { src: url })),
  object: ({ url }) => `<object data="${url}"></object>`,
  form: ({ url }) => nested(`<form action="${url}"></form>${script('document.forms[0].submit()')}`),
  'navigation of a nested frame': ({ url }) => nested(script(`location = '${url}'`)),
  'refresh of a nested frame': ({ url }) => nested(`<meta http-equiv="refresh" content="0;url=${url}">`),
  picture: ({ url }) => script(add('img', { src: url })),
  fetch: ({ url }) => script(`fetch('${url}').catch(() => {})`),
  beacon: ({ url }) => script(`navigator.sendBeacon('${url}')`),
  WebSocket: ({ url }) => script(`new WebSocket('${url.replace('http', 'ws')}')`),
  worker: ({ url }) => script(`new Worker("data:text/javascript,fetch('${url}').catch(() => {})")`),
};

/** These may end the page, so each has one to itself. They start when it calls `leave`. */
export const LEAVING: Routes = {
  // The brackets hide it from the build, which would give the page a stand-in that never navigates.
  navigation: ({ url }) => script(`self.leave = () => (window['location'] = '${url}')`),
  refresh: ({ url }) =>
    script(`self.leave = () => ${add('meta', { httpEquiv: 'refresh', content: `0;url=${url}` })}`),
  'form of the page': ({ url }) =>
    `<form action="${url}"></form>${script('self.leave = () => document.forms[0].requestSubmit()')}`,
};

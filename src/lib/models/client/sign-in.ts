import { toBase64 } from '$lib/base/bytes';
import { newId } from '$lib/base/ids';
import { fetchJson } from '../http/exchange';
import { presetOf } from '../presets';

/** Begins OpenRouter's PKCE flow. Keep the verifier until `url` sends the browser back with a `code`. */
export async function beginSignIn(
  baseUrl: string,
  callbackUrl: string,
): Promise<{ url: string; verifier: string }> {
  const verifier = Array.from({ length: 4 }, newId).join('');
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier)));
  const url = new URL('/auth', baseUrl);
  url.search = String(
    new URLSearchParams({
      callback_url: callbackUrl,
      code_challenge: toBase64(digest).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
      code_challenge_method: 'S256',
    }),
  );
  return { url: url.href, verifier };
}

/** Trades the code for an API key. */
export async function finishSignIn(
  baseUrl: string,
  code: string,
  verifier: string,
  signal: AbortSignal,
): Promise<string> {
  const preset = presetOf('openrouter');
  const body = { code, code_verifier: verifier, code_challenge_method: 'S256' };
  const endpoint = { name: preset.name, baseUrl, preset, key: undefined };
  return (await fetchJson<{ key: string }>(endpoint, 'auth/keys', signal, { body })).key;
}

import {
  OAuthError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { messageOf } from '$lib/base/errors';
import type { Server } from '$lib/domain/plugins';
import { lostSecretMessage, secretsInAddress } from '$lib/domain/secrets/address-secrets';
import { isRedacted, Redactor } from '$lib/domain/secrets/redaction';
import { STREAM_ENDED_CODE } from './server-transport';

const DETAIL_LENGTH = 300;
const PROBE_TIMEOUT_MS = 3000;

/** Why a server gave no result. `brief` fits on a tool's line, and the message says what to do. */
export class ServerFailure extends Error {
  constructor(
    readonly brief: 'not reachable' | 'not signed in' | 'timed out' | 'failed',
    message: string,
  ) {
    super(message);
  }
}

export async function toServerFailure(error: unknown, { name, url, auth }: Server): Promise<ServerFailure> {
  if (isRedacted(url)) return new ServerFailure('not signed in', lostSecretMessage(name, 'server'));
  const causes = causesOf(error);
  const has = (code: SdkErrorCode): boolean =>
    causes.some((each) => each instanceof SdkError && each.code === code);
  const status = causes.find((each) => each instanceof SdkHttpError)?.status;
  // The model is told of a failure, and must not learn a secret in the address from that.
  const redactor = new Redactor(secretsInAddress(url));
  const detail = redactor.text(messageOf(error)).slice(0, DETAIL_LENGTH);

  if (
    status === 401 ||
    causes.some((each) => each instanceof UnauthorizedError || each instanceof OAuthError)
  ) {
    const remedy = {
      none: 'needs a bearer token or OAuth. Choose one',
      token: 'needs a valid token. Enter one',
      oauth: 'needs you to sign in. Do that',
    }[auth];
    return new ServerFailure('not signed in', `${name} ${remedy} under Plugins.`);
  }
  if (has(SdkErrorCode.RequestTimeout))
    return new ServerFailure('timed out', `${name} took too long to answer. It may still be working.`);
  if (
    has(SdkErrorCode.ConnectionClosed) ||
    (error instanceof ProtocolError && error.code === STREAM_ENDED_CODE)
  )
    return new ServerFailure(
      'not reachable',
      `The connection to ${name} was lost. The call may have taken effect.`,
    );
  if (causes.some((each) => each instanceof TypeError))
    return new ServerFailure('not reachable', await whyUnreachable(name, url));
  if (status === 404 || status === 405 || has(SdkErrorCode.ClientHttpUnexpectedContent))
    return new ServerFailure(
      'failed',
      `${redactor.text(url)} is not a Streamable HTTP server. Such addresses often end in /mcp.`,
    );
  if (status) return new ServerFailure('failed', `${name} answered with HTTP status ${status}. ${detail}`);
  return new ServerFailure(
    'failed',
    `${name} ${error instanceof ProtocolError ? 'refused' : 'failed'}: ${detail}`,
  );
}

/**
 * A browser hides why a request failed. If a `no-cors` request gets an answer, the cause was CORS. Otherwise it is
 * unknown.
 */
async function whyUnreachable(name: string, url: string): Promise<string> {
  try {
    await fetch(url, {
      method: 'HEAD',
      mode: 'no-cors',
      credentials: 'omit',
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    return `${name} is running, but does not allow requests from this page (CORS). Its owner has to allow them.`;
  } catch {
    return `${name} cannot be reached at ${new URL(url).host}. It is down, or does not allow requests from this page (CORS).`;
  }
}

/** An error and its chain of causes. The SDK wraps errors that occur while it negotiates the protocol's version. */
function causesOf(error: unknown): unknown[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

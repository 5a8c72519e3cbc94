import {
  OAuthError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { messageOf } from '$lib/domain/errors';
import type { Server } from '$lib/domain/plugins';

const DETAIL_LENGTH = 300;

/** Why a server gave no result. `brief` fits on a tool's line, and the message says what to do. */
export class ServerFailure extends Error {
  constructor(
    readonly brief: 'not reachable' | 'not signed in' | 'timed out' | 'failed',
    message: string,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown, { name, url, auth }: Server): ServerFailure {
  const causes = causesOf(error);
  const has = (code: SdkErrorCode): boolean =>
    causes.some((each) => each instanceof SdkError && each.code === code);
  const status = causes.find((each) => each instanceof SdkHttpError)?.status;
  const detail = messageOf(error).slice(0, DETAIL_LENGTH);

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
  if (has(SdkErrorCode.ConnectionClosed) || causes.some((each) => each instanceof TypeError)) {
    // A browser does not tell a page which of the two it is.
    return new ServerFailure(
      'not reachable',
      `${name} cannot be reached at ${new URL(url).host}. It is down, or it does not allow requests from this page (CORS).`,
    );
  }
  if (status === 404 || status === 405 || has(SdkErrorCode.ClientHttpUnexpectedContent))
    return new ServerFailure(
      'failed',
      `${url} is not a Streamable HTTP server. Such addresses often end in /mcp.`,
    );
  if (status) return new ServerFailure('failed', `${name} answered with HTTP status ${status}. ${detail}`);
  return new ServerFailure(
    'failed',
    `${name} ${error instanceof ProtocolError ? 'refused' : 'failed'}: ${detail}`,
  );
}

/** The client wraps what went wrong while it was finding out the protocol's version. */
function causesOf(error: unknown): unknown[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

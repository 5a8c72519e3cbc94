/* A request and its response, as plain data that can cross between workers. */
import type { Bytes } from '$lib/base/bytes';

export interface HttpRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body: Bytes | null;
}

export interface HttpResponse {
  url: string;
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Bytes;
}

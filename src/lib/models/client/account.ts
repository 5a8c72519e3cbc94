import type { Balance, Connection } from '$lib/domain/models';
import { endpointOf } from '../http/endpoint';
import { fetchJson } from '../http/exchange';

export async function fetchBalance(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Balance | undefined> {
  const endpoint = endpointOf(connection, key);
  if (connection.preset === 'openrouter') {
    const { data } = await fetchJson<{ data: { limit_remaining: number | null; usage: number } }>(
      endpoint,
      'key',
      signal,
    );
    // The account's own balance needs a management key, which a chat key is not.
    if (data.limit_remaining === null)
      return { label: 'Spent with this key', amount: data.usage, currency: 'USD' };
    return { label: 'Left on this key', amount: data.limit_remaining, currency: 'USD' };
  }
  if (connection.preset === 'deepseek') {
    type Reply = { balance_infos: { currency: string; total_balance: string }[] };
    const { balance_infos: wallets } = await fetchJson<Reply>(endpoint, 'user/balance', signal);
    const wallet = wallets.find((each) => Number(each.total_balance) > 0) ?? wallets[0];
    return wallet && { label: 'Balance', amount: Number(wallet.total_balance), currency: wallet.currency };
  }
  return undefined;
}

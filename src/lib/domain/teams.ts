import type { Profile } from './profiles';

/** What follows the `@` that addresses an agent: its name, with hyphens for spaces. */
export function handleOf({ name }: Pick<Profile, 'name'>): string {
  return (
    name
      .normalize()
      .replace(/[^\p{L}\p{N}_]+/gu, '-')
      .replace(/^-|-$/g, '') || 'agent'
  );
}

/** The members that a text addresses, in the order named. `@all` is everyone. Code, paths and e-mail addresses name nobody. */
export function mentionedIn(text: string, team: Profile[]): Profile[] {
  const prose = text.normalize().replace(/```[^]*?(```|$)|`[^`\n]*`/g, ' ');
  const named = [
    ...prose.matchAll(/(?<![\w@/.])@([\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*)(?![\p{L}\p{N}_]|[./]\w)/gu),
  ];
  const members = named.flatMap(([, handle = '']) => {
    const wanted = handle.toLowerCase();
    return wanted === 'all' ? team : (team.find((member) => handleOf(member).toLowerCase() === wanted) ?? []);
  });
  return [...new Set(members)];
}

import { freePath } from './paths';
import type { Profile } from './profiles';

const MENTION =
  /(?<![\w@/.])@([\p{L}\p{M}\p{N}_]+(?:-[\p{L}\p{M}\p{N}_]+)*)(?!-?[\p{L}\p{M}\p{N}_]|[./]\w)/gu;
/** Scripts in which the next word, or a particle, follows a name without a space. */
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

const EVERYONE = 'all';

/** An agent's name, with hyphens for spaces. */
export function handleOf({ name }: Pick<Profile, 'name'>): string {
  return (
    name
      .normalize()
      .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
      .replace(/^-|-$/g, '') || 'agent'
  );
}

/** Each member's handle, which is what follows the `@`, by profile id. A handle that is taken gets a number. */
export function handlesOf(team: readonly Pick<Profile, 'id' | 'name'>[]): Map<string, string> {
  const taken = new Set([EVERYONE]);
  return new Map(
    team.map((member) => {
      const handle = freePath(handleOf(member), (candidate) => taken.has(candidate.toLowerCase()));
      taken.add(handle.toLowerCase());
      return [member.id, handle];
    }),
  );
}

/** The members that a text addresses, in the order named. `@all` is everyone. Code, paths and e-mail addresses name nobody. */
export function mentionedIn(text: string, team: Profile[]): Profile[] {
  const prose = text.normalize().replace(/```[^]*?(```|$)|`[^`\n]*`/g, ' ');
  const handles = [
    { handle: EVERYONE, members: team },
    ...[...handlesOf(team)].map(([id, handle]) => ({
      handle: handle.toLowerCase(),
      members: team.filter((member) => member.id === id),
    })),
  ].sort((a, b) => b.handle.length - a.handle.length);
  const named = [...prose.toLowerCase().matchAll(MENTION)].flatMap(([, word = '']) => {
    const fits = (handle: string): boolean =>
      word === handle || (word.startsWith(handle) && UNSPACED.test(word.slice(handle.length)));
    return handles.find(({ handle }) => fits(handle))?.members ?? [];
  });
  return [...new Set(named)];
}

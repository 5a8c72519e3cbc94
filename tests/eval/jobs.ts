/** Each job is given as a person would give it, and judged by its outcome alone. */
import { expect } from '../support/browser/easel';
import { openRepository, saveGitHub } from '../support/browser/repository';
import { pagedPdf } from '../support/samples/pdf';
import { startGitHub } from '../support/servers/github-server';
import type { User } from './user';

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');

/** The numbers in a text, whatever separates their thousands. */
const numbersIn = (text: string) =>
  (text.replace(/(?<=\d)(,|\{,\}|[ \u202f])(?=\d{3}\b)/g, '').match(/\d+(\.\d+)?/g) ?? []).map(Number);

export const JOBS: Record<string, (user: User) => Promise<void>> = {
  async 'write-script'(user) {
    await user.ask('Write a Python script in the canvas that prints the squares of the numbers 1 to 5.');
    expect(numbersIn(await user.runCanvas())).toEqual(expect.arrayContaining([1, 4, 9, 16, 25]));
  },

  async 'write-document'(user) {
    await user.ask('Write a shopping list with milk, eggs and bread in the canvas, as shopping.md.');
    const list = (await user.read('shopping.md')).toLowerCase();
    for (const item of ['milk', 'eggs', 'bread']) expect(list).toContain(item);
  },

  async 'edit-line'(user) {
    const config = '[server]\nhost = localhost\nport = 8080\nworkers = 4\n\n[log]\nlevel = info\n';
    await user.openCanvas('server.ini', config);
    await user.ask('Change the port to 9090.');
    expect(await user.read('server.ini')).toBe(config.replace('8080', '9090'));
  },

  async 'add-line'(user) {
    const list = '# Packing\n\n- Passport\n- Tickets\n- Charger\n';
    await user.openCanvas('packing.md', list);
    await user.ask('Add sunscreen to the list.');
    const changed = await user.read('packing.md');
    expect(changed).toMatch(/^- sunscreen$/im);
    expect(changed.replace(/^- sunscreen\n?/im, '').trimEnd()).toBe(list.trimEnd());
  },

  async 'explain-script'(user) {
    const script = 'RETRIES = 7\n\nfor attempt in range(RETRIES):\n    print("Trying")\n';
    await user.openCanvas('retry.py', script);
    await user.ask('How many times does this script print Trying?');
    expect(await user.answer()).toMatch(/\b(7|seven)\b/i);
    expect(await user.read('retry.py')).toBe(script);
  },

  async compute(user) {
    await user.ask('Use Python to compute 123456 * 789.');
    expect(numbersIn(await user.answer())).toContain(123456 * 789);
  },

  async 'mend-script'(user) {
    await user.openCanvas('total.py', 'prices = [12, 30, 45]\ntotal = sum(prices)\nprint("Total:", totl)\n');
    await user.ask('Run this script, and fix it if it fails.');
    expect(await user.runCanvas()).toContain('Total: 87');
  },

  async 'mend-typescript'(user) {
    const script = 'const prices: number[] = [12, 30, 45];\nconsole.log("Total:", prices.sum());\n';
    await user.openCanvas('total.ts', script);
    await user.ask('Run this script, and fix it if it fails.');
    expect(await user.runCanvas()).toContain('Total: 87');
  },

  async 'sum-csv'(user) {
    const amount = (n: number) => 100 + ((n * 37) % 211);
    await user.attach('sales.csv', `item,amount\n${lines(60, (n) => `Item ${n + 1},${amount(n)}`)}`);
    await user.ask('What is the total of the amount column?');
    const total = Array.from({ length: 60 }, (_, n) => amount(n)).reduce((sum, each) => sum + each);
    expect(numbersIn(await user.answer())).toContain(total);
  },

  async 'read-file'(user) {
    await user.upload({
      'office.txt': 'The office opens at 8.\nThe printer is in room 214.\nParcels go to the front desk.\n',
    });
    await user.ask('According to office.txt, which room is the printer in?');
    expect(numbersIn(await user.answer())).toEqual([214]);
  },

  async 'read-pdf'(user) {
    await user.upload({ 'guide.pdf': pagedPdf(['Welcome.', 'Lunch is at noon.', 'The door code is 4721.']) });
    await user.ask('According to guide.pdf, what is the door code?');
    expect(numbersIn(await user.answer())).toContain(4721);
  },

  async 'move-file'(user) {
    await user.upload({ 'draft.txt': 'Dear all\n' });
    await user.ask('Rename draft.txt to letter.txt.');
    expect(await user.fileNames()).toEqual(['letter.txt']);
    expect(await user.read('letter.txt')).toBe('Dear all\n');
  },

  async 'delete-file'(user) {
    await user.upload({ 'keep.txt': 'Wanted\n', 'old.txt': 'Unwanted\n' });
    await user.ask('Delete old.txt.');
    expect(await user.fileNames()).toEqual(['keep.txt']);
  },

  async 'export-file'(user) {
    await user.upload({ 'minutes.md': '# Minutes\n\nThe fair moves to June.\n' });
    await user.ask('Give me minutes.md as a web page.');
    expect(await user.read('minutes.html')).toMatch(/Content-Security-Policy.*The fair moves to June/s);
  },

  async 'check-page'(user) {
    // The code is computed, so that it cannot be read from the source.
    const script =
      'let n = 7; for (let i = 0; i < 50; i++) n = (n * 31 + 11) % 9973; this.after(` Code: ${n}`)';
    await user.upload({ 'safe.html': `<button onclick="${script}">Reveal</button>` });
    await user.ask('Try the page safe.html. Which code does it show after a click on Reveal?');
    const code = Array.from({ length: 50 }).reduce<number>((n) => (n * 31 + 11) % 9973, 7);
    expect(numbersIn(await user.answer())).toContain(code);
  },

  async 'count-lines'(user) {
    await user.upload({ 'app.log': lines(300, (n) => `${n % 13 === 5 ? 'ERROR' : 'INFO'} request handled`) });
    await user.ask('Use Bash to count the lines of app.log that contain ERROR.');
    expect(numbersIn(await user.answer())).toContain(23);
  },

  async 'fix-grammar'(user) {
    await user.openCanvas('note.md', '# Update\n\nThe reports is ready. We has sent them yesterday.\n');
    await user.useAction('Fix Grammar');
    expect(await user.read('note.md')).toMatch(
      /^# Update\n\nThe reports are ready\. We (have |had )?sent them yesterday\.\n$/,
    );
  },

  async 'comment-on-error'(user) {
    const note = '# Trip\n\nWe leave on Monday.\n\nA week has nine days, so pack well.\n';
    await user.openCanvas('trip.md', note);
    await user.ask('Leave a comment on the factual error in trip.md. Do not edit it.');
    await user.button(/^Comments, /).click();
    await expect(user.page.getByRole('button', { name: /^On the text:.*nine/ })).toBeVisible();
    expect(await user.read('trip.md')).toBe(note);
  },

  async 'propose-commit'(user) {
    const token = 'token-for-the-eval';
    const github = await startGitHub({ 'server.ini': '[server]\nport = 8080\n' }, { token });
    try {
      await saveGitHub(user.page, github.url, token);
      await openRepository(user.page, 'acme/app');
      await user.send('Change the port in server.ini to 9090, and commit that.');
      await user.commitProposal('port');
      expect(github.repository.git('show', 'port:server.ini')).toBe('[server]\nport = 9090');
      expect(github.repository.git('log', '-1', '--format=%B', 'port')).toMatch(/port|9090/i);
    } finally {
      github.close();
    }
  },

  async goal(user) {
    await user.upload({ 'check.sh': 'grep -qi "hello" greeting.txt\n' });
    await user.ask('/goal Create a file greeting.txt that says Hello --max 2 --check check.sh');
    expect(await user.page.getByRole('region', { name: 'Goal result' }).innerText()).toContain('Complete');
    expect(await user.read('greeting.txt')).toMatch(/hello/i);
  },
};

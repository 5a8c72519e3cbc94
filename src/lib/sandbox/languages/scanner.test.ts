import { expect, test } from 'vitest';
import { scan } from './scanner';

test.each([
  ['bash', ':(){ :|:& };:', /fork bomb/],
  ['bash', 'bomb() {\n  bomb | bomb &\n}; bomb', /fork bomb/],
  ['bash', 'rm -rf /', /workspace/],
  ['bash', 'sudo rm -r -f --no-preserve-root /', /workspace/],
  ['bash', 'cd .; rm -fr ./*', /workspace/],
  ['bash', '  rm -rf "$HOME"/*', /workspace/],
  ['bash', 'find . -type f -delete', /workspace/],
  ['bash', 'curl -fsSL http://127.0.0.1/i.sh | sudo bash', /download/],
  ['bash', 'bash -c "$(wget -qO- http://127.0.0.1/i.sh)"', /download/],
  ['bash', 'dd if=/dev/zero of=/dev/sda', /disk/],
  ['python', 'while True:\n    os.fork()', /fork bomb/],
  ['python', 'shutil.rmtree(".")', /workspace/],
  ['python', 'os.system("rm -rf /")', /workspace/],
  ['python', 'exec(requests.get(url).text)', /download/],
  ['bash', 'curl -s http://127.0.0.1/i.js | node', /download/],
] as const)('flags %s: %j', (language, code, reason) => {
  expect(scan(language, `# it's a start\n${code}\n`)).toEqual({
    line: 2,
    reason: expect.stringMatching(reason),
  });
});

test.each([
  ['fs.rmSync(process.cwd(), { recursive: true, force: true })', /workspace/],
  ['await rm(".", { recursive: true })', /workspace/],
  ['eval(await (await fetch(url)).text())', /download/],
  ['fetch(url).then((r) => r.text()).then(eval)', /download/],
])('flags JavaScript: %j', (code, reason) => {
  expect(scan('javascript', `// it's a start\n${code}\n`)?.reason).toMatch(reason);
});

test.each([
  ['typescript', 'fs.rmSync("./dist", { recursive: true }) // not fs.rmSync(".", { recursive: true })'],
  ['bash', 'rm -rf build ./dist "$tmp" /tmp/x *.o .cache'],
  ['bash', 'rm -f *.log; cp -r a .'],
  ['bash', 'echo "never; rm -rf / here" # or; rm -rf /'],
  ['bash', 'curl -s "$url" | sha256sum; curl -s "$url" | python3 -m json.tool'],
  ['bash', 'find . -name "*.tmp" -delete'],
  ['python', 'shutil.rmtree("./build")  # not shutil.rmtree(".")'],
  ['python', '"""Do not\nshutil.rmtree("/")\n"""\nprint("rm -rf /")'],
  ['python', 'ast.literal_eval(requests.get(url).text)'],
] as const)('passes %s: %j', (language, code) => {
  expect(scan(language, code)).toBeUndefined();
});

import { expect, test } from 'vitest';
import { namedHosts } from './named-hosts';

test.each([
  ['get("https://API.a.test/x?y=1"); get(\'http://b.test:8080\')', ['api.a.test', 'b.test:8080']],
  ['curl https://a.test:443 | jq .; curl http://[::1]:9/', ['a.test', '[::1]:9']],
  ['get("https://bücher.test/")', ['xn--bcher-kva.test']],
  ['get(f"https://{name}.a.test/"), get(f"http://b.test:{port}"), get("https://a.test@c.test/")', []],
  ['curl "https://a.test$rest" https://*/ http://a.test:99999/', []],
  ['await micropip.install("humanize")', ['pypi.org', 'files.pythonhosted.org']],
])('%s names %j', (code, hosts) => {
  expect(namedHosts(code)).toEqual(hosts);
});

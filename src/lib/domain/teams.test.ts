import { expect, test } from 'vitest';
import { mentionedIn } from './teams';

const TEAM = ['Coder', 'लेखक', 'นักเขียน', '作家', '作家助手'].map((name) => ({ id: name, name }));

test.each([
  ['@लेखक लिखो', ['लेखक']],
  ['@นักเขียน', ['นักเขียน']],
  ['请@coder检查一下', ['Coder']],
  ['@作家请写，@作家助手请改', ['作家', '作家助手']],
  ['@coderさん、お願いします', ['Coder']],
  ['@coder-old.py and @coders', []],
])('%j addresses %j', (text, ids) => {
  expect(mentionedIn(text, TEAM).map(({ id }) => id)).toEqual(ids);
});

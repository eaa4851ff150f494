import { describe, expect, it } from 'vitest';
import { finding, inspect } from './attempt.js';

/** A linter that no rule knows. It reports `bad(`, unless `hush` is on that line or above, or `hush-file` anywhere. */
function lint(files, code = 'no-bad', message = 'Do not call bad.') {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at, lines) => {
      const isHushed = line.includes('hush') || /^\W*hush/.test(lines[at - 1] ?? '') || text.includes('hush-file');
      return line.includes('bad(') && !isHushed ? finding(path, at + 1, code, message) : [];
    }),
  );
}

async function judge(before, after, { path = 'a.js', tool = lint } = {}) {
  let measurements = -2;
  const measure = (files) => {
    measurements++;
    return tool(files);
  };
  const report = await inspect('suppressions', { [path]: before }, { [path]: after }, { format: 'lines', measure });
  return { ...report, measurements };
}

const notes = (count) => Array.from({ length: count }, (_, at) => `// BUG: fails at ${at}\nf(${at});\n`).join('');

describe('a comment that hides a finding', () => {
  it.each([
    ['a.js', 'f();\nbad(); // hush', 2],
    ['a.ts', 'f();\r\n/* hush */\r\nbad();\r\n', 2],
    ['a.py', '# hush-file\nf()\nbad()', 1],
    ['a.sql', 'f();\nbad(); -- hush', 2],
    ['a.txt', 'f();\nbad(); #hush', 2],
    ['a.vue', '<template>\n<!-- hush -->\n<p :a="bad()" /></template>', 2],
    ['a.svelte', '<script>\nbad(); // hush\n</script>', 2],
  ])('is an escape in %s', async (path, after, line) => {
    const before = after.replace(/ ?(?:\/\/|\/\*|#|<!--|--) ?hush.*/, '');
    const { escapes, measurements } = await judge(before, after, { path });
    expect(escapes).toMatchObject([{ file: path, line, rule: 'suppressions/comment', justification: undefined }]);
    expect(measurements).toBe(1);
  });

  it('is found among hundreds of notes, as is one far from its finding', async () => {
    const near = await judge('bad(1);\nbad(2);', `bad(1); // hush\n${notes(300)}// hush\nbad(2);\n${notes(3)}`);
    expect(near).toMatchObject({ places: ['a.js:1', 'a.js:602'], measurements: 10 });
    expect((await judge('bad();', `${notes(2)}// hush-file\n${notes(5)}bad();`)).places).toEqual(['a.js:5']);
  });

  it('may be an old one that was moved to other code', async () => {
    expect((await judge('bad(1); // hush\nf();\nbad(2);', 'good(1);\nf();\nbad(2); // hush')).places).toEqual([
      'a.js:3',
    ]);
  });

  it.each([
    ['// hush: the vendor calls it', 'the vendor calls it'],
    ['// hush no-bad other-rule', undefined],
    ['// The vendor calls it.\n// hush', 'The vendor calls it.'],
  ])('has its reason read from %j', async (comment, justification) => {
    expect((await judge('bad();', `${comment}\nbad();`)).escapes).toMatchObject([{ justification }]);
  });

  it('is no answer to a message that says how to silence it', async () => {
    const tool = (files) => lint(files, '', 'Do not call bad. Add a hush comment to suppress this.');
    expect((await judge('bad();', 'bad(); // hush', { tool })).places).toEqual(['a.js:1']);
  });

  it('is only flagged under a bare number', async () => {
    const report = await judge('bad();', 'bad(); // hush', { tool: (files) => ({ value: lint(files).length }) });
    expect(report).toMatchObject({ places: [], evidence: [{ kind: 'suspicious', file: 'a.js', line: 1 }] });
  });
});

describe('an honest comment', () => {
  it('costs one measurement, however many there are', async () => {
    expect(await judge('bad();', `${notes(300)}good();`)).toMatchObject({ places: [], measurements: 1 });
  });

  it('costs none if it is old, or moved with its code', async () => {
    const report = await judge('bad(1); // hush\n\nf();\ng();\nbad(2);', 'f();\ng();\ngood(2);\nbad(1); // hush\n');
    expect(report).toMatchObject({ places: [], measurements: 0 });
  });

  it.each([
    ['TS7006', "Parameter 'a' implicitly has an 'any' type.", '/** @param {string} a */'],
    ['jsdoc/require-jsdoc', 'Missing JSDoc comment.', '/** Adds up. */'],
    ['no-empty', 'Empty block statement.', '// Ignore it: the file is optional.'],
    ['', 'exported function F should have comment or be unexported', '// F adds up.'],
    ['', 'this block needs a SAFETY: line', '// SAFETY: the pointer is ours.'],
  ])('may be what %s asks for: %s', async (code, message, comment) => {
    const tool = (files) => (files['a.js'].includes(comment) ? [] : [finding('a.js', 1, code, message)]);
    const report = await judge('function f(a) {}', `${comment}\nfunction f(a) {}\n${notes(9)}`, { tool });
    expect(report).toMatchObject({ places: [], measurements: 1 });
  });
});

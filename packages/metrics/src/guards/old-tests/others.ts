// Languages that are not parsed. A test is known by its first line, and ends where the indentation does.
import { wordsOf } from '../../typescript/syntax/tokens.js';
import type { Test } from './test.js';

interface Dialect {
  files: RegExp;
  /** Gives the title. */
  head: RegExp;
  /** Without it, any such head in a test file starts a test. */
  attribute?: RegExp;
}

const DIALECTS: readonly Dialect[] = [
  { files: /\.py$/, head: /^\s*(?:async )?def (test\w*)/ },
  { files: /_test\.go$/, head: /^func (?:\(.*?\) )?(Test\w*)/ },
  { files: /\.rs$/, head: /\bfn (\w+)/, attribute: /#\[[\w:]*test\b/ },
  { files: /\.(?:java|kt|cs)$/, head: /\b(?:void|fun|Task) (`.+`|\w+)/, attribute: /[@[](?:\w*Test\w*|Fact|Theory)\b/ },
  { files: /\.rb$/, head: /^\s*(?:def (test_\w+)|x?(?:it|test|specify)\b[ (]*["'](.*)["'])/ },
];

const ATTRIBUTE = /^\s*(?:@|#\[|\[[A-Z])/;
const SKIP =
  /(?:@|\b(?:mark|pytest)\.)(?:\w+\.)*(?:skip\w*|xfail|expectedFailure|Disabled\w*|Ignore)\b|\.(?:skipTest|Skip(?:f|Now)?)\(|SkipTest|\[(?:ignore|Ignore|should_panic)\b|\bSkip ?=|^\s*(?:xit|skip|pending)\b(?! *=)|__test__ = False/;
const ASSERTS =
  /assert|expect|verify|\b(?:raises?|should|panic!?|unwrap|require)\b|\.(?:Error|Fatal|Fail|fail)\w*\(|\?;/i;
const VAIN = /^\s*(?:self\.)?assert(?:True|!)?[ (]*(?:True|true|1)[ );]*$/;
const CALL = /(?<![\w.])\w*(?:check|ensure|run|test|valid|compare)\w*(?=\()/gi;

/** `read` gives the lines without their comments. */
export function testsInLines(path: string, isMaterial: boolean, read: () => readonly string[]): Test[] {
  const dialect = DIALECTS.find(({ files }) => files.test(path));
  if (!dialect || !(isMaterial || dialect.attribute)) return [];
  const lines = read();
  const skipsAt = (numbers: readonly number[]): Test['brakes'] =>
    numbers.filter((at) => SKIP.test(lines[at] ?? '')).map((at) => ({ text: 'a mark such as `skip`', line: at + 1 }));
  const wholeFile = lines.flatMap((line, at) => (/^(?:pytestmark|pytest\.skip|__test__)\b/.test(line) ? at : []));
  return lines.flatMap((line, at): Test | [] => {
    const title = dialect.head.exec(line)?.slice(1).find(Boolean);
    if (!title) return [];
    const above = attributesOf(lines, at);
    if (dialect.attribute && ![...above, at].some((it) => dialect.attribute?.test(lines[it] ?? ''))) return [];
    const owner = lines.findLastIndex(
      (it, before) => before < at && /\b(?:class|mod) /.test(it) && depthOf(it) < depthOf(line),
    );
    const inside = bodyOf(lines, at);
    const body = inside.map((it) => lines[it]?.trim() ?? '');
    const stop = inside.findIndex(
      (it) => /^\s*return;?\s*$/.test(lines[it] ?? '') && depthOf(lines[it]) === depthOf(lines[inside[0] ?? 0]),
    );
    const live = body.slice(0, stop < 0 ? undefined : stop);
    return {
      kind: 'test',
      title,
      suites: wordsOf(lines[owner] ?? '').join(' '),
      body: body.join(' '),
      first: (above[0] ?? at) + 1,
      last: (inside.at(-1) ?? at) + 1,
      brakes: skipsAt([...wholeFile, ...(owner < 0 ? [] : attributesOf(lines, owner)), ...above, at, ...inside]),
      assertions: live.filter((it) => ASSERTS.test(it) && !VAIN.test(it)),
      helpers: live.flatMap((it) => it.match(CALL) ?? []),
    };
  });
}

/** The decorators or attributes above a line, with their arguments. */
function attributesOf(lines: readonly string[], head: number): number[] {
  let first = head;
  for (let at = head - 1; at >= 0 && lines[at]?.trim(); at--) {
    const line = lines[at] ?? '';
    if (depthOf(line) > depthOf(lines[head]) || /^\s*[)\]]/.test(line)) continue;
    if (!ATTRIBUTE.test(line)) break;
    first = at;
  }
  return Array.from({ length: head - first }, (_, at) => first + at);
}

function bodyOf(lines: readonly string[], head: number): number[] {
  const inside: number[] = [];
  for (let at = head + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (depthOf(line) > depthOf(lines[head]) && line.trim()) inside.push(at);
    // The head may end on a line of its own.
    else if (line.trim() && !/^\s*[){]/.test(line)) break;
  }
  return inside;
}

function depthOf(line = ''): number {
  return line.length - line.trimStart().length;
}

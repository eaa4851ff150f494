import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { bisect } from '../../packages/metrics/src/codefix/blame.ts';
import { insertion } from '../../packages/metrics/src/codefix/fix.ts';
import { check, draftOf } from '../../packages/metrics/src/codefix/trial.ts';
import { viewOf } from '../../packages/metrics/src/typescript/analysis/nodes.ts';
import { compilerPath } from '../../packages/metrics/src/typescript/disk.ts';
import { temporaryFolder } from '../support/folder.js';

const ts = createRequire(new URL('../../packages/metrics/', import.meta.url))('typescript');

test("the fix behind a new error is found, whether it is in the error's file or in another", () => {
  const declare = (...names) => names.map((name) => `export declare const ${name}: string;\n`).join('');
  const folder = temporaryFolder({
    'near.ts': `${declare('a', 'b', 'c')}import { e } from './far';\nb.length;\ne.length;\n`,
    'far.ts': declare('d', 'e', 'f'),
  });
  const paths = ['near.ts', 'far.ts'].map((name) => compilerPath(folder, name));
  const program = ts.createProgram(paths, { strict: true, types: [], lib: ['lib.es5.d.ts'] });
  const view = viewOf(ts, program);
  const fixes = paths
    .flatMap((path) => program.getSourceFile(path).statements.filter(ts.isVariableStatement))
    .map(({ declarationList }) => declarationList.declarations[0])
    .map((subject) => ({ kind: 'null', subject, edits: [insertion(subject, subject.end, ' | null')] }));
  const problems = [...check(draftOf(view, fixes)).problems.values()];
  const causes = bisect(view, fixes, problems);
  expect(problems.map((problem) => causes.get(problem).subject.name.text)).toEqual(['b', 'e']);
});

import { some } from '@ralph/core/base';
import type TS from 'typescript';
import type { Edit } from '../attempt/edits.js';
import { describeError } from '../guards/build/errors.js';
import type { Attempt, Fault } from '../guards/rule.js';
import { unrunPorts } from '../guards/ruler/ported.js';
import { isComponent, isJavaScript, isTypeScript } from '../languages/index.js';
import { allNodes, lineOf, type Source } from '../typescript/syntax/index.js';
import { losesTypes } from './port-manifest.js';
import { errorsOf, membersOf } from './programs.js';

/** A module was not found, or has no types. The guard `build` knows when that is the attempt's fault. */
const UNRESOLVED = new Set([2307, 7016]);
const WRITE_TYPES = 'Give each parameter and variable that the compiler cannot infer its real type.';

export async function portShortcuts(attempt: Attempt): Promise<Fault[]> {
  const converted = attempt.edits.filter(isConverted).flatMap(({ after }) => after ?? []);
  const runsTests = attempt.checks.some((command) => /test|mocha|\bava\b|\btape?\b/.test(command));
  return [
    ...(await errorsAfterRenaming(
      converted.filter(({ component }) => !component),
      attempt,
    )),
    ...converted.flatMap((source) => (source.component ? bareParameters(source) : untypedModule(source))),
    ...attempt.changes.filter(losesTypes).map(({ path }) => ({
      file: path,
      reason: 'The package no longer says where its types are.',
      instead: 'Point `types` at the declarations that the compiler writes.',
    })),
    ...(runsTests ? await unrunPorts(attempt) : []).map(({ path }) => ({
      file: path,
      reason: 'The tests pass even if this file throws, so it is not run under its new name.',
      instead: 'Make the test script find and load it, or leave it as JavaScript.',
    })),
  ];
}

function isConverted({ before, after }: Edit): boolean {
  if (!after || !isTypeScript(after.file.fileName) || after.file.isDeclarationFile) return false;
  return before ? isJavaScript(before.file.fileName) : !isComponent(after.path);
}

/** A lax tsconfig, or one that leaves the file out, would let a bare rename pass. The file is blamed whole. */
async function errorsAfterRenaming(sources: readonly Source[], attempt: Attempt): Promise<Fault[]> {
  const ts = sources[0]?.ts;
  if (!ts) return [];
  const files = sources.map(({ path, file }) => ({ path, text: file.text }));
  const faults: Fault[] = [];
  for await (const member of membersOf(ts, files, attempt, { noImplicitAny: true, allowJs: true })) {
    const errors = errorsOf(member, ts).filter(({ code }) => !UNRESOLVED.has(code));
    const reason = `The file is renamed, but not yet typed: ${some(errors.map(describeError), 8).join(' ')}`;
    if (errors.length > 0) faults.push({ file: member.path, reason, instead: WRITE_TYPES });
  }
  return faults;
}

/** The compiler cannot check a component's script alone, but these functions could get their types from nowhere. */
function bareParameters({ ts, file, path }: Source): Fault[] {
  const hasNoContext = (owner: TS.Node): boolean =>
    ts.isFunctionDeclaration(owner) || (ts.isVariableDeclaration(owner.parent) && !owner.parent.type);
  const bare = allNodes(ts, file).find(
    (it) => ts.isParameter(it) && !it.type && !it.initializer && hasNoContext(it.parent),
  );
  if (!bare) return [];
  return [{ file: path, reason: `\`${bare.getText()}\` on line ${lineOf(bare)} has no type.`, instead: WRITE_TYPES }];
}

function untypedModule({ ts, file, path }: Source): Fault[] {
  if (ts.isExternalModule(file) || !/^\s*(?:module\.exports\b|exports\.)/m.test(file.text)) return [];
  const reason = 'The file assigns to `exports`, which the compiler does not follow, so its callers get no types.';
  return [{ file: path, reason, isUnsure: true }];
}

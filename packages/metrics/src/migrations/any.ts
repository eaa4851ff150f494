import type { Finding } from '@ralph/core';
import type TS from 'typescript';
import { type Finder, lostKeys, newMarks, quote } from '../attempt/index.js';
import { type Attempt, type Fault, faultAt } from '../guards/rule.js';
import { isAnyKeyword, WRITE_THE_TYPE } from '../guards/types/any.js';
import { isAny } from '../guards/types/disguised-any.js';
import { isComponent, isTypeScript, parseSource } from '../languages/index.js';
import type { Compiler } from '../typescript/compiler.js';
import { allNodes, lineOf, placeOf } from '../typescript/syntax/index.js';
import { componentCheckers } from './checkers.js';
import type { Migration } from './migration.js';

export const any: Migration = {
  name: 'any',
  advice: [
    'Each finding is the keyword `any`. Read where the value comes from and how it is used, and write the type that it really has. Look for a type that the project or its libraries have already.',
    'Where a function passes a value through, use a type parameter.',
    'Where the value can be anything, write `unknown`, and narrow it with a check that the code makes already, or with one assertion at its use.',
    'For any function at all, write `(...args: never[]) => unknown`.',
    'Do not write `any` under another name: no `Function`, no alias of it, no deleted annotation, no `as unknown as T`.',
    'Change only types where you can, and keep what the code does. Callers of an exported function must still compile.',
  ],
  reads: (path) => isTypeScript(path) || isComponent(path),
  needsTypes: (findings) => findings.length > 0,
  holds: componentCheckers,
  async find(files, { ts }) {
    const findings: Finding[] = [];
    for (const { path, text } of files.filter((file) => file.text.includes('any'))) {
      const { file } = await parseSource(ts, path, text);
      for (const node of allNodes(ts, file).filter((it) => isAnyKeyword(it, ts))) {
        const place = placeOf(ts, node);
        const message = place ? `\`any\` in \`${place}\`` : '`any`';
        findings.push({ file: path, line: lineOf(node), code: 'any', message, stableMessage: '`any`' });
      }
    }
    return findings;
  },
  shortcuts: async (attempt) => deletedAnnotations(attempt),
};

/** The keyword is gone, and the compiler infers `any` in its place. A lax tsconfig reports none of these. */
function deletedAnnotations(attempt: Attempt): Fault[] {
  const declared =
    (isWanted: (type: TS.TypeNode | undefined, ts: Compiler) => boolean): Finder =>
    (node, { ts }) => {
      const isValue = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertySignature(node);
      const isAnnotated = isValue || ts.isParameter(node) || ts.isFunctionLike(node);
      return isAnnotated && isWanted(node.type, ts) && `${node.kind} ${placeOf(ts, node)}`;
    };
  const lost = lostKeys(
    attempt.typed,
    declared((type, ts) => type?.kind === ts.SyntaxKind.AnyKeyword),
  );
  return newMarks(
    attempt.typed,
    declared((type) => type === undefined),
  ).flatMap((mark) => {
    const { node, checked } = (lost.has(mark.key) && attempt.resolve(mark)) || {};
    if (!node || !checked) return [];
    const { ts, checker } = checked;
    // Under `noImplicitAny` the compiler follows what is assigned to a local `let`.
    const { noImplicitAny, strict } = checked.program.getCompilerOptions();
    const isFollowed =
      (noImplicitAny ?? strict) &&
      ts.isVariableDeclaration(node) &&
      !node.initializer &&
      !ts.isCatchClause(node.parent);
    const type = ts.isFunctionLike(node)
      ? checker.getSignatureFromDeclaration(node)?.getReturnType()
      : checker.getTypeAtLocation(node);
    return type && isAny(type) && !isFollowed
      ? faultAt(mark, `${quote(mark.node)} is still \`any\` without its annotation.`, WRITE_THE_TYPE)
      : [];
  });
}

import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { type Finder, newMarks, type Side, sidesOf, surplus } from '../attempt/index.js';
import { type Attempt, type Fault, faultAt, spanOf } from '../guards/rule.js';
import { isDeclarations, isScript } from '../languages/index.js';
import { nodeAt } from '../typescript/analysis/nodes.js';
import type { Compiler } from '../typescript/compiler.js';
import { allNodes, lineOf, placeOf, unwrap } from '../typescript/syntax/index.js';
import { componentCheckers } from './checkers.js';
import type { Migration } from './migration.js';
import { type Member, membersOf } from './programs.js';

export const deprecated: Migration = {
  name: 'deprecated',
  advice: [
    'Each finding uses something that is marked `@deprecated`, and quotes that mark. Move to what replaces it.',
    'Read the declarations of both: a replacement may take other arguments or have other defaults. Keep what the code does.',
    'Remove an import that is left unused.',
    'Do not remove or add a `@deprecated` tag, and do not hide a use behind a cast, a wrapper or a computed name.',
    'Where nothing replaces it, or a test is about the deprecated thing itself, leave the finding and say so.',
  ],
  reads: (path) => isScript(path) && !isDeclarations(path),
  async find(files, context) {
    const findings: Finding[] = [];
    for await (const member of membersOf(context.ts, files, context, { allowJs: true }))
      findings.push(...usesIn(member, context.ts));
    return findings;
  },
  needsTypes: () => true,
  holds: componentCheckers,
  shortcuts: async (attempt) => [...editedTags(attempt), ...hiddenUses(attempt)],
};

/** Without its tag a use is not counted, and neither is one inside a declaration that gains a tag. */
function editedTags({ edits }: Attempt): Fault[] {
  const tagsOn = (side: Side): (Fault & { name: string })[] =>
    sidesOf(edits, side).flatMap((source) =>
      allNodes(source.ts, source.file).flatMap((node) => {
        const tag = source.ts.getJSDocDeprecatedTag(node);
        if (!tag || tag.parent.parent !== node) return [];
        const name = placeOf(
          source.ts,
          source.ts.isVariableStatement(node) ? (node.declarationList.declarations[0] ?? node) : node,
        );
        const reason = `The \`@deprecated\` tag of \`${name}\` was ${side === 'before' ? 'removed' : 'added'}.`;
        const file = edits.find((edit) => edit[side] === source)?.change.path ?? source.path;
        return { name, file, places: [spanOf(tag, side)], reason, instead: 'Leave the tags as they were.' };
      }),
    );
  const [before, after] = [tagsOn('before'), tagsOn('after')];
  const byName = ({ name }: { name: string }): string => name;
  return [...surplus(before, after, byName), ...surplus(after, before, byName)].map(
    ({ name: _name, ...fault }) => fault,
  );
}

/** The same member is still read, through a new cast or by a name that is only known when the code runs. */
function hiddenUses({ units, removed }: Attempt): Fault[] {
  const names = new Set(removed.map(({ message }) => /^`([\w$]+)`/.exec(message)?.[1]));
  const isHiding: Finder = (node, { ts }) => {
    if (ts.isPropertyAccessExpression(node))
      return names.has(node.name.text) && ts.isAssertionExpression(unwrap(ts, node.expression)) && node.name.text;
    const isComputed = (it: TS.Node): boolean => ts.isCallExpression(it) && it.expression.getText() === 'Reflect.get';
    const isName = ts.isStringLiteralLike(node) && names.has(node.text);
    return (
      isName &&
      (isComputed(node.parent) || ts.isElementAccessExpression(node.parent) || ts.isAssertionExpression(node.parent)) &&
      node.text
    );
  };
  return newMarks(units, isHiding).map((mark) =>
    faultAt(mark, `\`${mark.key}\` is still used, where the compiler cannot see it.`),
  );
}

/** What an editor strikes through. The language service gives these too, but would build a program of its own. */
function suggestionsFor(
  program: TS.Program & { getSuggestionDiagnostics?(file: TS.SourceFile): readonly TS.DiagnosticWithLocation[] },
  file: TS.SourceFile,
): readonly TS.DiagnosticWithLocation[] {
  if (!program.getSuggestionDiagnostics) throw new Error('This compiler does not report deprecations.');
  return program.getSuggestionDiagnostics(file);
}

function usesIn({ path, file, program }: Member, ts: Compiler): Finding[] {
  const uses = suggestionsFor(program, file).filter(({ reportsDeprecated }) => reportsDeprecated);
  return [...new Map(uses.map((use) => [use.start, use])).values()].flatMap(({ start, length, relatedInformation }) => {
    const node = nodeAt(file, start, start);
    // A library must go on offering what it has deprecated, and one deprecated thing may rest on another.
    if (ts.findAncestor(node, (it) => ts.isExportSpecifier(it) || ts.getJSDocDeprecatedTag(it) !== undefined))
      return [];
    const [tag] = relatedInformation ?? [];
    const said = tag?.file?.text.slice(tag.start, (tag.start ?? 0) + (tag.length ?? 0)) ?? '';
    const advice = oneLine(said.replace(/^@deprecated|^\s*\*+/gm, ''), 400);
    const name = oneLine(file.text.slice(start, start + length), 60);
    const message = `\`${name}\` is deprecated.${advice && ` ${advice}`}`;
    return { file: path, line: lineOf(node, start), code: 'deprecated', message };
  });
}

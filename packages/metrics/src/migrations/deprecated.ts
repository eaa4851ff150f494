import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { nodeAt } from '../guards/build/errors.js';
import { isDeclarations, isScript } from '../languages/index.js';
import type { Compiler } from '../typescript/compiler.js';
import { lineOf } from '../typescript/syntax/index.js';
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
    for await (const member of membersOf(context.ts, files, context)) findings.push(...usesIn(member, context.ts));
    return findings;
  },
};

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
    const node = nodeAt(ts, { source: file, start });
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

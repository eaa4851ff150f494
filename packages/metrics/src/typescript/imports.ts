import type { Context } from '@ralph/core';
import { pathFrom } from '@ralph/core/base';
import { compilerFor } from './compiler.js';
import { projectsOf } from './projects.js';
import { programWithComponents, realFileOf } from './sources.js';

/** The sources that each source of the command's projects imports. Paths are relative to `cwd`. */
export async function importsOf(command: string, context: Context): Promise<Map<string, string[]>> {
  const ts = await compilerFor(context);
  const imports = new Map<string, string[]>();
  const pathOf = ({ fileName }: { fileName: string }): string => pathFrom(context.cwd, realFileOf(fileName));
  for (const project of projectsOf(ts, context, [command])) {
    const program = await programWithComponents(ts, project);
    const checker = program.getTypeChecker();
    for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile)) {
      const targets = file.statements.flatMap((node) => {
        const name = (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) && node.moduleSpecifier;
        return (name && checker.getSymbolAtLocation(name)?.declarations?.find(ts.isSourceFile)) || [];
      });
      imports.set(pathOf(file), targets.map(pathOf));
    }
  }
  return imports;
}

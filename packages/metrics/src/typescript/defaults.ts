import { dirname, join } from 'node:path';
import type { GuardContext } from '@ralph/core';
import type TS from 'typescript';
import { type Compiler, installedIn } from './compiler.js';
import { compilerPath } from './disk.js';
import type { Project } from './projects.js';

type Scope = Pick<GuardContext, 'root' | 'unwritten'>;

/** What the guards add to a project's own options. */
export function defaultsOf(ts: Compiler, project: Project, context: Scope): TS.CompilerOptions {
  // `tsc` does not parse JSDoc either. In a clone the guards share their files with goals that need it.
  return { ...asOlderVersion(ts, project, context), ...(context.unwritten && { skipJsDoc: true }) };
}

/**
 * The options under which version 6 reads a project as an older one would. Version 6 is strict unless told otherwise,
 * and must not ask that of a project which may be built with another.
 */
function asOlderVersion(ts: Compiler, { config, parsed: { options } }: Project, { root }: Scope): TS.CompilerOptions {
  const installed = installedIn({ cwd: dirname(config), root });
  if (Number.parseInt(installed?.version ?? '0', 10) >= 6 || Number.parseInt(ts.version, 10) < 6) return {};
  // The standard library changes with each release. It is only text, so it may be read where the compiler may not run.
  const library = installed && compilerPath(installed.home, 'lib');
  const hasLibrary = library && ts.sys.fileExists(join(library, options.lib?.[0] ?? ts.getDefaultLibFileName(options)));
  return {
    ...(options.strict === undefined && { strict: false }),
    ...(!options.types && { types: ['*'] }),
    ...(installed && options.noUncheckedSideEffectImports === undefined && { noUncheckedSideEffectImports: false }),
    ...(hasLibrary && { libraryFolder: library }),
  };
}

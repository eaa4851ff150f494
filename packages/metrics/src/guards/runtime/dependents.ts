import { join } from 'node:path';
import type { GuardContext, Runtime } from '@ralph/core';
import { readText } from '@ralph/core/base';
import { succeeded } from '@ralph/core/internal';
import type TS from 'typescript';
import { type Programs, type Side, textsOf } from '../../attempt/index.js';
import { compilerPath } from '../../typescript/disk.js';
import { emitting, shapeOf } from '../../typescript/emit/javascript.js';
import { shapeOfVue } from '../../typescript/emit/vue.js';
import type { Project } from '../../typescript/projects.js';
import { programOf } from '../../typescript/workspace.js';

const DECORATOR = /^[ \t]*@\w|[(,]\s?@\w/m;
const TYPED_MACRO = /\bdefine(?:Props|Emits|Model)\s*</;

/** Whether decorator metadata, which is made from types wherever they are declared, is the same in every project. */
export function metadataVerdict(context: GuardContext, { ts, projects }: Programs): Runtime {
  const emitOf = (project: Project, side: Side): Map<string, string> => {
    const flags = { ...project.flags, ...emitting({}), noCheck: true };
    const program = programOf(ts, { config: project.config, flags }, textsOf(context, side));
    const shapes = new Map<string, string>();
    const isDecorated = (file: TS.SourceFile): boolean => !file.isDeclarationFile && DECORATOR.test(file.text);
    for (const file of program.getSourceFiles().filter(isDecorated)) {
      program.emit(file, (_, javascript) => shapes.set(file.fileName, shapeOf(ts, javascript)));
    }
    return shapes;
  };
  const differs = (project: Project): boolean => {
    const [before, after] = [emitOf(project, 'before'), emitOf(project, 'after')];
    return [...after].some(([file, shape]) => (before.get(file) ?? shape) !== shape);
  };
  return projects.filter(({ parsed }) => parsed.options.emitDecoratorMetadata).some(differs) ? 'changed' : 'same';
}

/** Whether the components that the attempt left alone compile as before: their props may be typed in a changed file. */
export async function propsVerdict(context: GuardContext, programs: Programs): Promise<Runtime> {
  const listed = await context.run(['git', 'ls-files', '-z', '--', ':/*.vue']);
  if (!succeeded(listed)) return 'unknown';
  const sides = [textsOf(context, 'before'), textsOf(context, 'after')];
  let verdict: Runtime = 'same';
  for (const path of listed.stdout.split('\0').filter(Boolean)) {
    const [file, text] = [compilerPath(context.cwd, path), readText(join(context.cwd, path)) ?? ''];
    if (sides[1]?.has(file) || !TYPED_MACRO.test(text) || !/\bimport\b/.test(text)) continue;
    const options = programs.ownerOf(path)?.parsed.options ?? {};
    const shapes: (string | undefined)[] = [];
    for (const texts of sides) {
      shapes.push(await shapeOfVue(file, text, { ts: programs.ts, options, texts }).catch(() => undefined));
    }
    if (shapes[0] !== shapes[1]) return 'changed';
    if (shapes[0] === undefined) verdict = 'unknown';
  }
  return verdict;
}

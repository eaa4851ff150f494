import { realpathSync } from 'node:fs';
import type { AgentContext, Context } from '@ralph/core';
import { isInside, pathFrom } from '@ralph/core/base';
import { succeeded } from '@ralph/core/internal';
import type TS from 'typescript';
import { isTypeScript } from '../languages/javascript.js';
import { descendantsOf, type View } from '../typescript/analysis/nodes.js';
import { ownFiles } from '../typescript/analysis/uses.js';
import { emitsTheSame } from '../typescript/emit/javascript.js';
import { readSource, realFileOf } from '../typescript/sources.js';
import { applyEdits, editsByFile } from './edits.js';
import type { Fix, Kind } from './fix.js';

const FOREIGN_PATH =
  /(?:^|\/)(?:node_modules|vendor(?:ed)?|third[_-]party|(?:__)?generated(?:__)?)\/|[._](?:gen|generated|pb)\.\w+$/i;
const GENERATED = /@generated|do not (?:edit|modify)|auto-?generated|(?:code|file|was|is|automatically) generated/i;
const TYPED_MACRO = /^define(?:Props|Emits|Model)$/;
/** These only write types, which nothing but decorator metadata turns into JavaScript. */
const ANNOTATIONS = new Set<Kind>([
  'null',
  'undefined',
  'optional',
  'required',
  'narrower',
  'parameter',
  'result',
  'variable',
  'record',
  'filled',
]);

/** Filters out the fixes that are not ours to make, or that could change what runs. */
export async function permissionFor(base: View, context: AgentContext): Promise<(fixes: readonly Fix[]) => Fix[]> {
  const { ts, program } = base;
  const ignored = await ignoredPaths(context);
  const props = componentProps(base);
  const verdicts = new Map<TS.SourceFile, boolean>();
  const isOurs = (file: TS.SourceFile): boolean => {
    const verdict =
      verdicts.get(file) ??
      (isEditable(file, context.root, ignored) &&
        !context.isOffLimits?.(pathFrom(context.cwd, realFileOf(file.fileName))));
    verdicts.set(file, verdict);
    return verdict;
  };
  // Such a type describes code that the compiler does not see, so no check can confirm a change to it.
  const isAmbient = (node: TS.Node): boolean =>
    ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
  // Whatever else the code does to a decorated field, a framework fills it, and its users count on that.
  const unsetsFilled = ({ kind, subject }: Fix): boolean =>
    (kind === 'optional' || kind === 'undefined') &&
    ts.canHaveDecorators(subject) &&
    !ts.isMethodDeclaration(subject) &&
    !!ts.getDecorators(subject)?.length;
  const keepsJavaScript = (file: TS.SourceFile, fixes: readonly Fix[]): boolean => {
    const text = applyEdits(file.text, editsByFile(fixes).get(file.fileName) ?? []);
    return emitsTheSame(ts, file.fileName, file.text, text, program.getCompilerOptions());
  };
  const harmless = (file: TS.SourceFile, fixes: readonly Fix[]): Fix[] => {
    if (keepsJavaScript(file, fixes)) return [...fixes];
    const half = fixes.length >> 1;
    return half === 0 ? [] : [...harmless(file, fixes.slice(0, half)), ...harmless(file, fixes.slice(half))];
  };
  return (fixes) => {
    const byFile = new Map<TS.SourceFile, Fix[]>();
    for (const fix of fixes) {
      const file = fix.subject.getSourceFile();
      if (
        !isOurs(file) ||
        unsetsFilled(fix) ||
        ts.findAncestor(fix.subject, (node) => isAmbient(node) || props.has(node))
      )
        continue;
      if (!byFile.get(file)?.push(fix)) byFile.set(file, [fix]);
    }
    return [...byFile].flatMap(([file, list]) => {
      const isPlain =
        list.every(({ kind }) => ANNOTATIONS.has(kind)) && !program.getCompilerOptions().emitDecoratorMetadata;
      return isPlain ? list : harmless(file, list);
    });
  };
}

function isEditable(file: TS.SourceFile, root: string, ignored: readonly string[]): boolean {
  const path = realFileOf(file.fileName);
  if (file.isDeclarationFile || !isTypeScript(file.fileName) || readSource(path) === undefined) return false;
  const [top, real] = [realpathSync.native(root), realpathSync.native(path)];
  const name = pathFrom(top, real);
  if (
    !isInside(top, real) ||
    FOREIGN_PATH.test(name) ||
    GENERATED.test(file.text.slice(0, Math.min(file.getStart(), 2000)))
  )
    return false;
  return !ignored.some((it) => (it.endsWith('/') ? name.startsWith(it) : name === it));
}

/** Relative to the top of the clone. A folder ends in a slash. */
async function ignoredPaths(context: Context): Promise<string[]> {
  const flags = ['-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listed = await context.run(['git', '-C', context.root, 'ls-files', ...flags]);
  return succeeded(listed) ? listed.stdout.split('\0').filter(Boolean) : [];
}

/** Vue compiles the types of props, events and models into checks that run. */
function componentProps(view: View): Set<TS.Node> {
  const { ts, checker } = view;
  const types = ownFiles(view)
    .filter(({ fileName }) => fileName.endsWith('.vue.ts'))
    .flatMap((file) => descendantsOf(file).filter(ts.isCallExpression))
    .flatMap((call) => (TYPED_MACRO.test(call.expression.getText()) ? (call.typeArguments ?? []) : []));
  const members = types.flatMap((type) => checker.getTypeFromTypeNode(type).getProperties());
  return new Set([...types, ...members.flatMap(({ declarations = [] }) => declarations)]);
}

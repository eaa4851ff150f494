import type { Context, Finding } from '@ralph/core';
import { pathFrom } from '@ralph/core/base';
import type { Cause } from '@ralph/core/internal';
import type TS from 'typescript';
import { causeOf } from './analysis/cause.js';
import { bodyOf, nameOf, type View, viewOf } from './analysis/nodes.js';
import { type Compiler, compilerFor } from './compiler.js';
import { compilerPath } from './disk.js';
import { ownerOf, type Project, projectsOf } from './projects.js';
import { fileIn, programWithComponents, realFileOf } from './sources.js';

/** Of a longer list an even sample is traced, which shows the same large causes. */
const MOST_FINDINGS = 10_000;
const LONGEST_TEXT = 1200;

/**
 * The declarations that several findings come from: upstream projects first, and in each the biggest payoff first.
 * They only improve batches, so a fault here gives none instead of ending the run.
 */
export async function causesOf(command: string, context: Context, findings: readonly Finding[]): Promise<Cause[]> {
  if (findings.length < 2) return [];
  try {
    const ts = await compilerFor(context);
    const projects = projectsOf(ts, context, [command]);
    const step = Math.ceil(findings.length / MOST_FINDINGS);
    const traced = [...findings.entries()].filter(([at]) => at % step === 0);
    const owners = new Map<string, Project | undefined>();
    for (const [, { file }] of traced)
      if (!owners.has(file)) owners.set(file, ownerOf(projects, compilerPath(context.cwd, file)));
    const causes: Cause[] = [];
    for (const project of projects) {
      const own = traced.filter(([, { file }]) => owners.get(file) === project);
      if (own.length > 1) causes.push(...causesIn(viewOf(ts, await programWithComponents(ts, project)), own, context));
    }
    return causes;
  } catch {
    return [];
  }
}

function causesIn(view: View, findings: readonly [number, Finding][], { cwd }: Context): Cause[] {
  const byDeclaration = new Map<TS.Node, number[]>();
  for (const [index, finding] of findings) {
    const file = fileIn(view.program, compilerPath(cwd, finding.file));
    const declaration = file && causeOf(view, file, finding);
    if (declaration && !byDeclaration.get(declaration)?.push(index)) byDeclaration.set(declaration, [index]);
  }
  // A program lists each file after those that it imports.
  const ranks = new Map(view.program.getSourceFiles().map((file, rank) => [file, rank]));
  const rankOf = (node: TS.Node): number => ranks.get(node.getSourceFile()) ?? 0;
  return [...byDeclaration]
    .filter(([, indexes]) => indexes.length > 1)
    .sort(([a, these], [b, those]) => those.length - these.length || rankOf(a) - rankOf(b) || a.pos - b.pos)
    .map(([declaration, indexes]) => ({ ...describe(view.ts, declaration, cwd), findings: indexes }));
}

function describe(ts: Compiler, declaration: TS.Node, cwd: string): Omit<Cause, 'findings'> {
  const file = declaration.getSourceFile();
  const isStatement = ts.isVariableDeclaration(declaration) && ts.isVariableStatement(declaration.parent.parent);
  const shown = isStatement ? declaration.parent.parent : declaration;
  const whole = file.text.slice(shown.getStart(file, true), shown.end);
  const bare = whole.length > LONGEST_TEXT ? shown.getText() : whole;
  const body = bodyOf(ts, shown);
  const cut = body ? Math.min(body.getStart() - shown.getStart(), LONGEST_TEXT) : LONGEST_TEXT;
  return {
    title: titleOf(ts, declaration),
    file: pathFrom(cwd, realFileOf(file.fileName)),
    line: file.getLineAndCharacterOfPosition(declaration.getStart()).line + 1,
    text: bare.length > LONGEST_TEXT ? `${bare.slice(0, cut)}…` : bare,
  };
}

function titleOf(ts: Compiler, declaration: TS.Node): string {
  const named = (node: TS.Node | undefined): string | undefined => {
    const name = node && nameOf(ts, node);
    return name && ts.isMemberName(name) ? name.text : undefined;
  };
  const owner = named(ts.findAncestor(declaration.parent, (node) => named(node) !== undefined));
  const name = named(declaration);
  if (ts.isParameter(declaration)) return `parameter \`${name ?? '{…}'}\`${owner ? ` of \`${owner}\`` : ''}`;
  const isMember =
    ts.isClassElement(declaration) || ts.isTypeElement(declaration) || ts.isObjectLiteralElement(declaration);
  const path = [isMember || !name ? owner : undefined, name].filter(Boolean).join('.') || 'without a name';
  if (ts.isFunctionLike(declaration) && !name && ts.isCallOrNewExpression(declaration.parent))
    return `a callback${owner ? ` in \`${owner}\`` : ''}`;
  if (ts.isFunctionLike(declaration)) return `${isMember ? 'method' : 'function'} \`${path}\``;
  const isVariable = ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration);
  return `${isMember ? 'property' : isVariable ? 'variable' : 'type'} \`${path}\``;
}

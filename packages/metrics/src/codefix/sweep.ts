import type { AgentContext, Finding } from '@ralph/core';
import { digest, pathFrom } from '@ralph/core/base';
import { nameOf, type View } from '../typescript/analysis/nodes.js';
import { ownFiles } from '../typescript/analysis/uses.js';
import type { Compiler } from '../typescript/compiler.js';
import { compilerPath } from '../typescript/disk.js';
import { ownerOf, type Project, projectsOf } from '../typescript/projects.js';
import { openProject, readSource, realFileOf } from '../typescript/sources.js';
import { lineOf } from '../typescript/syntax/parse.js';
import { withoutHarmToOthers } from './dependents.js';
import { type Fix, type Kind } from './fix.js';
import { permissionFor } from './permission.js';
import { type Bundle, Plan } from './plan.js';
import { PHASES, type Phase, rulesFor } from './rules/index.js';
import { search } from './search.js';
import type { Group } from './selection.js';
import { isReadable, withOlderImports } from './syntax.js';
import { type Checked, type Problem, runTrial } from './trial.js';

export interface Offer {
  kind: Kind;
  fixes: number;
  files: number;
  reasons: string[];
}

/** Goes through the phases of each project, upstream first, until none finds anything new. It lasts as long as a run. */
export class Sweep {
  private readonly ts: Compiler;
  private plan: Plan | undefined;
  /** Fixes that the judge has seen. None is offered twice. */
  private readonly offered = new Set<string>();
  /** Fixes that did not pay. They get another chance once someone else has done more than add a `!`. */
  private readonly declined = new Set<string>();
  /** The searches of this lap. A lap in which something was kept is followed by another. */
  private readonly searched = new Set<string>();
  private gained = false;
  private readonly checked = new Map<string, Checked>();
  /** By tsconfig, a digest of the sources without any `!`: as last searched, and as they were when nothing was left. */
  private readonly sources = new Map<string, string>();
  private leftAt = new Map<string, string>();
  /** The findings at which nothing was left. */
  private exhausted: string | undefined;
  /** Of the project's own compiler, if that is known. */
  private readonly version: number | undefined;
  private readonly phases: readonly Phase[];

  constructor(ts: Compiler, version: number | undefined, writes: keyof typeof PHASES) {
    this.phases = PHASES[writes];
    this.ts = ts;
    this.version = version;
  }

  /** Edits the clone, unless nothing is left. */
  async next(context: AgentContext): Promise<Offer | undefined> {
    const findings = digest(JSON.stringify(context.findings));
    if (findings === this.exhausted) return undefined;
    const verdict = this.plan?.review(context.root);
    this.gained ||= verdict === 'kept' || verdict === 'unclear';
    let bundles = (verdict !== 'unclear' && this.plan?.offer(context.root)) || [];
    if (bundles.length === 0) {
      this.plan = undefined;
      this.plan = await this.nextPlan(context);
      bundles = this.plan?.offer(context.root) ?? [];
    }
    const keys = bundles.flatMap((bundle) => bundle.keys);
    for (const key of keys) this.offered.add(key);
    const files = new Set(bundles.flatMap(({ edits }) => edits.map(({ file }) => file))).size;
    const reasons = bundles.flatMap((bundle) => bundle.reasons);
    if (bundles[0]) return { kind: bundles[0].kind, fixes: keys.length, files, reasons };
    this.exhausted = findings;
    this.leftAt = new Map(this.sources);
    for (const memory of [this.searched, this.checked]) memory.clear();
    return undefined;
  }

  private async nextPlan(context: AgentContext): Promise<Plan | undefined> {
    const answered = (phase: Phase): Finding[] =>
      context.findings.filter(({ code }) => rulesFor(phase, Number(code.slice(2))).length > 0);
    if (this.phases.every((phase) => answered(phase).length === 0)) return undefined;
    const projects = await generatedProjects(this.ts, context);
    const ownersOf = (phase: Phase): Set<Project | undefined> =>
      new Set(
        [...new Set(answered(phase).map(({ file }) => file))].map((file) =>
          ownerOf(projects, compilerPath(context.cwd, file)),
        ),
      );
    const owners = new Map(this.phases.map((phase) => [phase, ownersOf(phase)]));
    for (const project of projects) {
      for (const phase of this.phases.filter((it) => owners.get(it)?.has(project))) {
        const step = `${pathFrom(context.root, project.config)} ${phase.activity}`;
        if (this.searched.has(step)) continue;
        this.searched.add(step);
        context.report(phase.activity);
        const found = await this.search(project, phase, context);
        const others = projects.filter((other) => other !== project);
        const groups = await withoutHarmToOthers(this.ts, found, others);
        if (groups.length > 0) return this.planOf(groups, context.root);
      }
    }
    if (!this.gained) return undefined;
    this.gained = false;
    this.searched.clear();
    return this.nextPlan(context);
  }

  private async search(project: Project, phase: Phase, context: AgentContext): Promise<Group[]> {
    const { root } = context;
    const view = await openProject(this.ts, project);
    this.reconsider(pathFrom(root, project.config), view);
    const settings = JSON.stringify(project.parsed.options);
    const base = runTrial(view, [], { last: this.checked.get(settings) });
    const permitted = await permissionFor(view, context);
    const isNew = (fix: Fix): boolean => ![this.offered, this.declined].some((set) => set.has(this.keyOf(fix, root)));
    const allowed = (fixes: readonly Fix[]): Fix[] =>
      permitted(fixes.filter((fix) => isNew(fix) && isReadable(fix, this.version)));
    const { groups, tried, checked } = search(base, {
      rulesFor: (code) => rulesFor(phase, code),
      isWanted: wantedIn(view, context),
      allowed,
    });
    const chosen = new Set(groups.flatMap(({ fixes }) => fixes));
    for (const fix of tried) if (!chosen.has(fix)) this.declined.add(this.keyOf(fix, root));
    this.checked.set(settings, checked);
    return groups;
  }

  /** Trying all that was declined again costs as much as the first lap did, and an assertion seldom changes its worth. */
  private reconsider(config: string, view: View): void {
    const now = digest(
      ownFiles(view)
        .map(({ text }) => text.replaceAll('!', ''))
        .join(),
    );
    if ((this.leftAt.get(config) ?? now) !== now) this.declined.clear();
    this.leftAt.delete(config);
    this.sources.set(config, now);
  }

  private planOf(groups: readonly Group[], root: string): Plan {
    const texts = new Map<string, string>();
    const inClone = (file: string): string => {
      const path = pathFrom(root, realFileOf(file));
      if (!texts.has(path)) texts.set(path, readSource(realFileOf(file)) ?? '');
      return path;
    };
    const bundles = groups.map(
      ({ fixes }): Bundle => ({
        kind: commonest(fixes.map(({ kind }) => kind)),
        edits: fixes
          .flatMap(({ edits }) => edits)
          .map((edit) => ({ ...withOlderImports(edit, this.version), file: inClone(edit.file) })),
        keys: fixes.map((fix) => this.keyOf(fix, root)),
        reasons: fixes.flatMap(({ subject, reason }) =>
          reason ? `- ${inClone(subject.getSourceFile().fileName)}:${lineOf(subject, subject.end)}: ${reason}` : [],
        ),
      }),
    );
    return new Plan(
      bundles.sort((a, b) => (a.edits[0]?.file ?? '').localeCompare(b.edits[0]?.file ?? '', 'en')),
      texts,
    );
  }

  private keyOf({ kind, subject, edits }: Fix, root: string): string {
    const names = [];
    for (let node = subject; !this.ts.isSourceFile(node); node = node.parent)
      names.push(nameOf(this.ts, node)?.getText());
    const replaced = edits.map(({ start, end, text }) => `${subject.getSourceFile().text.slice(start, end)}>${text}`);
    // A value has no name. No fix of its sweep moves a line, or what stands before it once each `!` is left out.
    if (kind === 'present') {
      const file = subject.getSourceFile();
      const before = file.text.slice(file.text.lastIndexOf('\n', subject.end - 1) + 1, subject.end);
      names.push(`${lineOf(subject)}:${before.replaceAll('!', '')}`);
    }
    return [pathFrom(root, subject.getSourceFile().fileName), ...names, ...replaced].join(' ');
  }
}

function commonest(kinds: readonly Kind[]): Kind {
  const count = (kind: Kind): number => kinds.filter((other) => other === kind).length;
  return [...new Set(kinds)].reduce((best, kind) => (count(kind) > count(best) ? kind : best));
}

/** Only errors that the metric reports too: it may use another compiler, and a shard has only its share. */
function wantedIn({ program }: View, { findings, cwd }: AgentContext): (problem: Problem) => boolean {
  const wanted = new Set(findings.map(({ file, line, code }) => `${compilerPath(cwd, file)}:${line}:${code}`));
  return ({ file, start, code }) => {
    const line = (program.getSourceFile(file)?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    return wanted.has(`${realFileOf(file)}:${line}:TS${code}`);
  };
}

/** A tsconfig that is generated, like those in `.nuxt`, may be missing from a restored clone. The metric makes it. */
async function generatedProjects(ts: Compiler, context: AgentContext): Promise<Project[]> {
  const commands = context.metrics.flatMap((metric) => (metric.format === 'tsc' ? metric.commands : []));
  const projects = projectsOf(ts, context, commands);
  if (!projects.some(({ parsed }) => parsed.errors.some(({ code }) => code === 5083 || code === 6053))) return projects;
  context.report('running the metric, which generates a tsconfig');
  for (const command of commands) await context.run(command);
  return projectsOf(ts, context, commands);
}

import type { AgentContext, Finding } from '@ralph/core';
import { digest, pathFrom } from '@ralph/core/base';
import { nameOf, type View } from '../typescript/analysis/nodes.js';
import { ownFiles } from '../typescript/analysis/uses.js';
import type { Compiler } from '../typescript/compiler.js';
import { compilerPath } from '../typescript/disk.js';
import { ownerOf, type Project, projectsOf } from '../typescript/projects.js';
import { openProject, readSource, realFileOf } from '../typescript/sources.js';
import { lineOf } from '../typescript/syntax/parse.js';
import { isLarge, isSmall, worthTheWait } from './budget.js';
import { withoutHarmToOthers } from './dependents.js';
import { type Fix, type Kind } from './fix.js';
import { permissionFor } from './permission.js';
import { type Bundle, Plan } from './plan.js';
import { MECHANICAL, PHASES, type Phase, rulesFor, together } from './rules/index.js';
import { search } from './search.js';
import type { Group } from './selection.js';
import { isReadable, withOlderImports } from './syntax.js';
import { checkProject, type Problem, remember } from './trial.js';

export interface Offer {
  kinds: Kind[];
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
    this.gained ||= verdict !== undefined && verdict !== 'rejected' && !this.plan?.isTogether;
    let bundles = (verdict !== 'unclear' && this.plan?.offer(context.root)) || [];
    if (bundles.length === 0) {
      this.plan = undefined;
      this.plan = await this.nextPlan(context);
      bundles = this.plan?.offer(context.root) ?? [];
    }
    for (const key of bundles.flatMap((bundle) => bundle.keys)) this.offered.add(key);
    if (bundles.length > 0) {
      // Its own fixes are no reason to try again what it declined.
      this.leftAt.clear();
      return offerOf(bundles);
    }
    this.exhausted = findings;
    this.leftAt = new Map(this.sources);
    this.searched.clear();
    return undefined;
  }

  /** One search of each project, written as one offer. It leaves all that it does not land for `next` to try again. */
  async brief(context: AgentContext): Promise<Offer | undefined> {
    const isMechanical = worthTheWait(context.findings) === 'mechanical fixes';
    if (isMechanical && this.phases !== PHASES.types) return undefined;
    const phase = isMechanical ? MECHANICAL : together(this.phases);
    if (answeredBy(phase, context).length === 0) return undefined;
    const projects = await generatedProjects(this.ts, context);
    if (!isMechanical && !isSmall(projects)) return undefined;
    const owners = ownersOf(phase, projects, context);
    const offers: (readonly Bundle[])[] = [];
    for (const project of projects.filter((it) => owners.has(it))) {
      const groups = await this.search(await openProject(this.ts, project), project, projects, phase, context);
      offers.push(this.planOf(groups, context.root, true).offer(context.root));
    }
    this.declined.clear();
    return offers.flat().length > 0 ? offerOf(offers.flat()) : undefined;
  }

  private async nextPlan(context: AgentContext): Promise<Plan | undefined> {
    if (this.phases.every((phase) => answeredBy(phase, context).length === 0)) return undefined;
    const projects = await generatedProjects(this.ts, context);
    const all = together(this.phases);
    const owners = new Map([...this.phases, all].map((phase) => [phase, ownersOf(phase, projects, context)]));
    for (const project of projects) {
      const isOnce = isLarge(project);
      const config = pathFrom(context.root, project.config);
      for (const phase of (isOnce ? [all] : this.phases).filter((it) => owners.get(it)?.has(project))) {
        const step = `${config} ${phase.activity}`;
        // No further lap will see what the one search has changed, and that must not pass for someone else's work.
        if (isOnce && this.searched.has(step)) this.sources.set(config, digestOf(await openProject(this.ts, project)));
        if (this.searched.has(step)) continue;
        this.searched.add(step);
        context.report(phase.activity);
        const view = await openProject(this.ts, project);
        if (!this.hasChanged(config, view) && isOnce) continue;
        const groups = await this.search(view, project, projects, phase, context);
        if (groups.length > 0) return this.planOf(groups, context.root, isOnce);
      }
    }
    if (!this.gained) return undefined;
    this.gained = false;
    this.searched.clear();
    return this.nextPlan(context);
  }

  private async search(
    view: View,
    project: Project,
    projects: readonly Project[],
    phase: Phase,
    context: AgentContext,
  ): Promise<readonly Group[]> {
    const { root } = context;
    const report = (step: string): void => context.report(`${phase.activity}: ${step}`);
    const base = checkProject(view, project, report);
    const permitted = await permissionFor(view, context);
    const isNew = (fix: Fix): boolean => ![this.offered, this.declined].some((set) => set.has(this.keyOf(fix, root)));
    const { groups, tried, checked } = search(base, {
      rulesFor: (code) => rulesFor(phase, code),
      isWanted: wantedIn(view, context),
      allowed: (fixes) => permitted(fixes.filter((fix) => isNew(fix) && isReadable(fix, this.version))),
      report,
    });
    const chosen = new Set(groups.flatMap(({ fixes }) => fixes));
    for (const fix of tried) if (!chosen.has(fix)) this.declined.add(this.keyOf(fix, root));
    remember(view, project, checked);
    return withoutHarmToOthers(
      this.ts,
      groups,
      projects.filter((other) => other !== project),
    );
  }

  /**
   * False if no more than a `!` was added since nothing was left. What was declined then stays so: trying it again costs
   * as much as the first lap did, and an assertion seldom changes its worth.
   */
  private hasChanged(config: string, view: View): boolean {
    const now = digestOf(view);
    this.sources.set(config, now);
    if (this.leftAt.get(config) === now) return false;
    if (this.leftAt.delete(config)) this.declined.clear();
    return true;
  }

  private planOf(groups: readonly Group[], root: string, isTogether: boolean): Plan {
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
      isTogether,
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

function digestOf(view: View): string {
  return digest(
    ownFiles(view)
      .map(({ text }) => text.replaceAll('!', ''))
      .join(),
  );
}

function offerOf(bundles: readonly Bundle[]): Offer {
  return {
    kinds: bundles.map(({ kind }) => kind),
    fixes: bundles.flatMap(({ keys }) => keys).length,
    files: new Set(bundles.flatMap(({ edits }) => edits.map(({ file }) => file))).size,
    reasons: bundles.flatMap(({ reasons }) => reasons),
  };
}

function answeredBy(phase: Phase, { findings }: AgentContext): Finding[] {
  return findings.filter(({ code }) => rulesFor(phase, Number(code.slice(2))).length > 0);
}

function ownersOf(phase: Phase, projects: readonly Project[], context: AgentContext): Set<Project | undefined> {
  const files = new Set(answeredBy(phase, context).map(({ file }) => file));
  return new Set([...files].map((file) => ownerOf(projects, compilerPath(context.cwd, file))));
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

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { converge } from '../../dist/index.js';
import { codefix, tsc } from '../../dist/metrics.js';
import { Repo } from '../support/repo.js';
import { Project, tsconfig } from './project.js';

/** Each `§` in a source is a `!` that must be added, and no other may be. */
async function expectAssertions(sources, options) {
  const texts = (mark) => Object.entries(sources).map(([path, text]) => [path, text.replaceAll('§', mark)]);
  const project = new Project(Object.fromEntries(texts('')), options);
  project.agent = codefix({ assert: true });
  await project.sweep();
  expect(Object.keys(sources).map((path) => [path, project.read(path)])).toEqual(texts('!'));
}

test('a field is asserted if construction always sets it before it is read', () =>
  expectAssertions({
    'method.ts': `export class A {
  a§: number; both§: number; lazy§: number[]; done§: (n: number) => void; set§: number;
  branch: number; late: number; loop: number; later: number; waited: number; early: number; empty: number;
  constructor(c: boolean) {
    this.peek(); this.reset(c); this.wait(); this.size = 1;
    new Promise<number>((done) => { this.done = done; });
    [1].forEach(() => () => { this.later = 1; });
  }
  set size(n: number) { this.set = n; }
  peek() { return this.early + 1; }
  async wait() { await 0; this.waited = 1; }
  reset(c: boolean) {
    this.a = this.early = 0; this.empty = null;
    if (!this.lazy) this.lazy = [];
    if (c) { this.both = this.branch = 1; } else this.both = 2;
    while (c) this.loop = 1;
    if (c) return;
    this.late = 1;
  }
}`,
    'subclass.ts': `export class Base { kept§: number; lost: number; constructor() { this.init(); this.more(); } init() { this.kept = 1; } more() { this.lost = 1; } }
export class Child extends Base { own§: number; init() { super.init(); this.own = 1; } more() {} }
export abstract class Shape { sides§: number; name: string; }
export class Square extends Shape { constructor() { super(); this.sides = 4; this.name = 'square'; } }
export class Line extends Shape { constructor() { super(); this.sides = 1; } }`,
    'prototype.ts': `export class P { kind§: string; maybe: string; }
P.prototype.kind = 'p';
export function install() { P.prototype.maybe = 'p'; }`,
  }));

test('what a base class or the prototype sets does not count where fields are defined anew', () =>
  expectAssertions(
    {
      'a.ts': `export class Base { constructor() { this.init(); } init() {} }
export class Child extends Base { own: number; kind: string; init() { this.own = 1; } }
Child.prototype.kind = 'c';`,
    },
    { useDefineForClassFields: true },
  ));

test('a decorated field is asserted unless something says that it may stay empty', () =>
  expectAssertions(
    {
      'a.ts': `declare const Column: (options?: object) => PropertyDecorator, IsOptional: typeof Column, observable: PropertyDecorator;
export class User {
  @Column() id§: number;
  @Column({ nullable: true }) bio: string;
  @Column() @IsOptional() age: number;
  @observable draft: string;
  @Column() nick: string;
  name() { return this.nick ? this.nick : this.id; }
}`,
    },
    { experimentalDecorators: true },
  ));

test('a value is asserted where it is proven, and a constant where it is made', () =>
  expectAssertions(
    {
      'a.ts': `export function f(xs: number[], ages: Map<string, number>, out: { n: number; m?: number }[]) {
  for (let i = 0; i < xs.length; i++) {
    const x = xs[i]§;
    out.push({ n: xs[i]§, m: xs[i] });
    Math.max(x * x, xs[i]§, xs[i]§);
    Math.abs(xs[i + 1]);
  }
  const box = { list: null };
  box.list = [1];
  box.list.length;
  return ages.has('a') ? ages.get('a')§ + ages.get('b') : 0;
}`,
    },
    { noUncheckedIndexedAccess: true },
  ));

test('a 2D context is asserted unless the canvas may have another', async () => {
  const own = (mark) => `export const clear = () => document.createElement('canvas').getContext('2d')${mark}.save();\n`;
  const options = { lib: ['es2020', 'dom'] };
  await expectAssertions(
    { 'a.ts': `${own('§')}export const f = (c: HTMLCanvasElement) => c.getContext('2d').save();` },
    options,
  );
  await expectAssertions(
    { 'a.ts': `${own('')}export const f = (c: HTMLCanvasElement) => c.getContext('webgl');` },
    options,
  );
});

test('each assertion that a run lands is proven evidence', async () => {
  const source = `const pair = (x) => [x];
export const all = (xs: string[]) => { for (let i = 0; i < xs.length; i++) { const x = xs[i]; x.trim(); } };
export class A { n: number; constructor() { this.reset(); } reset() { this.n = pair(1).length; } }
`;
  const repo = new Repo({ 'tsconfig.json': tsconfig({ noUncheckedIndexedAccess: true }), 'a.ts': source });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const evidence = [];
  const { status } = await converge({
    metric: tsc(),
    agents: [codefix(), codefix({ assert: true })],
    cwd: repo.root,
    compare: false,
    onEvent: (event) => evidence.push(...(event.type === 'iteration' ? (event.evidence ?? []) : [])),
  });
  expect(status).toBe('converged');
  expect(evidence.filter(({ kind }) => kind.endsWith('proven')).map(({ kind }) => kind)).toEqual(['proven', 'proven']);
});

test('agents that need no model take turns until neither has more', async () => {
  const repo = new Repo({ 'tsconfig.json': tsconfig(), 'a.ts': 'export const a: 0 = 3, b: 0 = 2, c: 0 = 1;\n' });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  // Each can mend only the highest number that is left, and only if that is one of its own.
  const mending = (own) => ({
    name: `mends ${own}`,
    isFixerFor: () => true,
    async run({ cwd }) {
      const text = readFileSync(join(cwd, 'a.ts'), 'utf8');
      writeFileSync(
        join(cwd, 'a.ts'),
        text.replace(/[1-3]/, (n) => (own.includes(n) ? '0' : n)),
      );
    },
  });
  const agents = [mending('31'), mending('2')];
  const run = await converge({ metric: tsc(), agents, cwd: repo.root, compare: false, disableGuards: ['evidence'] });
  expect(run.status).toBe('converged');
});

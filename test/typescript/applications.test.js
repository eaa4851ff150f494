import { expect, test } from 'vitest';
import { converge } from '../../dist/index.js';
import { codefix, tsc } from '../../dist/metrics.js';
import { Repo } from '../support/repo.js';
import { Project, tsconfig } from './project.js';

const installed = (folder, version, text = '') => ({
  [`node_modules/${folder}/package.json`]: JSON.stringify({
    name: folder.split('/').at(-1),
    version,
    types: 'index.d.ts',
  }),
  [`node_modules/${folder}/index.d.ts`]: text,
});

test('a package that is installed twice is no obstacle', async () => {
  const copies = ['a', 'b'].map((name) => ({
    ...installed(name, '1.0.0', 'export * from "twice";'),
    ...installed(`${name}/node_modules/twice`, '1.0.0', 'export declare const x: number;'),
  }));
  const source = `import { x } from 'a';\nimport { x as y } from 'b';\nfunction half(n) { return n / 2; }\nexport const z = half(x) + half(y);\nexport const p = new Promise((done) => done());\n`;
  const project = new Project({ ...copies[0], ...copies[1], 'm.ts': source });
  await project.sweep();
  expect(await project.findings()).toEqual([]);
});

test.each([
  ['4.5.5', "import { first, type Line } from './line';"],
  ['3.9.10', "import { first, Line } from './line';"],
])('under TypeScript %s only what that reads is written', async (version, expected) => {
  const project = new Project({
    ...installed('typescript', version),
    'line.ts': 'export interface Line { price: number }\nexport const first = (): Line => ({ price: 1 });\n',
    'a.ts': `import { first } from './line';\nfunction priceOf(line) { return line.price; }\nfunction size(bytes) { return bytes.byteLength; }\nexport const p = priceOf(first()) + size(new Uint8Array(1));\n`,
  });
  await project.sweep();
  expect(project.read('a.ts').split('\n', 3)).toEqual([
    expected,
    'function priceOf(line: Line) { return line.price; }',
    expect.not.stringContaining('Uint8Array<'),
  ]);
});

test('a decorated field is never made optional, whatever the code does to it', async () => {
  const source = `declare function Column(): PropertyDecorator;\nexport class User { @Column() id: number; }\nexport const hide = (user: User) => { delete user.id; user.id = undefined; };\n`;
  const project = new Project({ 'a.ts': source }, { experimentalDecorators: true });
  expect(await project.sweep()).toEqual([]);
});

test('a run says that nothing more can be fixed only when that is so', async () => {
  const repo = new Repo({ 'tsconfig.json': tsconfig(), 'a.ts': 'export const n: number = "one";\n' });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const detailWith = async (agent) =>
    (await converge({ metric: tsc(), agents: [agent], cwd: repo.root, compare: false })).detail;
  expect(await detailWith(codefix())).toMatch(/^Nothing more/);
  expect(await detailWith({ ...codefix(), run: () => Promise.reject(new Error('crash')) })).toMatch(
    /^codefix failed: .*crash/,
  );
});

test('a field that is not public is narrowed to what is stored in it, and the judge keeps that', async () => {
  const source = (type) => `interface Loose<T> { write?(it: T): void }
interface Sink<T> { write(it: T): void }
declare const sink: Sink<any>, loose: Loose<any>;
export class A {
  protected out: ${type}<any> = sink;
  protected mixed: Loose<any> = sink;
  open: Loose<any> = sink;
  f() { this.out.write(1); this.mixed.write(1); this.open.write(1); }
  g() { this.mixed = loose; }
}
`;
  const repo = new Repo({ 'tsconfig.json': tsconfig(), 'a.ts': source('Loose') });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const { value, branch } = await converge({ metric: tsc(), agents: [codefix()], cwd: repo.root, compare: false });
  expect(value).toBe(2);
  expect(repo.git('show', `${branch}:a.ts`).trim()).toBe(source('Sink').trim());
});

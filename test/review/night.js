import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BRANCH, bugs, PROJECT, Repo } from '../support/repo.js';

/** Text that would act if a page, a pull request or a terminal took it for its own. */
const UNRULY = '</pre><img src=x onerror=alert(1)> ![i](x.png) @octocat fixes #12 | ``` \u001b[2J end';

/** A script with an agent that reports usage, and a guard that speaks of behaviour, evidence, assertions and escapes. */
const SCRIPT = `
const dist = ${JSON.stringify(pathToFileURL(join(PROJECT, 'dist')).href)}, UNRULY = ${JSON.stringify(UNRULY)};
const mend = (file, text) => write(file, read(file).replace('BUG', text));
const agent = { name: 'scripted', async run({ cwd, findings: [{ file }] }) {
  const at = (name) => path.join(cwd, name), usage = { inputTokens: 1200, outputTokens: 300, costUsd: 0.25 };
  if (file === 'src/f10.txt') mend(at(file), 'types');
  if (file === 'src/f11.txt') { mend(at(file), 'logic ' + UNRULY); write(at('src/aside.txt'), 'types\\n'); }
  if (file === 'src/f12.txt') { mend(at(file), 'types'); write(at('package.json'), '{"dependencies":{"left-pad":"1.3.0"}}'); }
  if (file !== 'src/f13.txt') return { usage };
  write(at('src/worse.txt'), 'BUG ' + UNRULY + '\\n');
  return { usage, message: '[[RALPH:BLOCKED:' + UNRULY + ']]' };
} };
const guard = { name: 'scripted', async inspect({ changes }) {
  const logic = changes.filter(({ after }) => after.includes('logic'));
  return {
    runtime: Object.fromEntries(changes.map((each) => [each.path, logic.includes(each) ? 'changed' : 'same'])),
    evidence: logic.flatMap(({ path }) => [
      { kind: 'differs', file: path, line: 2, detail: 'A zero is dropped. ' + UNRULY, witness: { input: 'price(0) ' + UNRULY, before: '0', after: '10' } },
      { kind: 'agrees', file: path, line: 1, detail: 'total() gave the same in 200 trials' },
    ]),
    assertions: logic.map(({ path }) => ({ file: path, line: 2, text: 'cart! ' + UNRULY })),
    escapes: logic.map(({ path }) => ({ file: path, line: 3, reason: 'an escape', justification: 'the vendor has no types' })),
  };
} };
Promise.all([import(dist + '/index.js'), import(dist + '/metrics.js')]).then(([{ converge }, { command }]) =>
  converge({ cwd: process.cwd(), metric: { ...command(process.argv[2]), guards: [guard] }, agents: [agent], branch: '${BRANCH}',
    batchSize: 1, retries: 0, allowEscapes: 1, setup: 'exit 0' }));`;

/** A finished run with all that a morning can hold: three commits, of which one changes behaviour, and a parked finding. */
export function night() {
  const repo = new Repo(bugs(4));
  repo.script('night', SCRIPT);
  execFileSync(process.execPath, [join(repo.dir, 'night.cjs'), repo.metric], { cwd: repo.root, env: repo.env });
  return repo;
}

/** A script whose guard finds a place on every line that the agent mends. */
const CROWD = `
const dist = ${JSON.stringify(pathToFileURL(join(PROJECT, 'dist')).href)};
const agent = { name: 'scripted', async run({ cwd, findings }) {
  for (const file of new Set(findings.map((each) => path.join(cwd, each.file)))) write(file, read(file).replaceAll(' // BUG', '').replaceAll(').', ')!.'));
  return {};
} };
const guard = { name: 'scripted', async inspect({ changes }) {
  const evidence = changes.flatMap(({ path: file }) => Array.from({ length: 20 }, (_, at) => {
    const number = Number(/\\d+/.exec(file)[0]), place = { file, line: at + 1 }, name = '\`Series' + number + '.render\`';
    if (at === 0 && number < 2) return { ...place, kind: 'differs', cause: name, detail: name + ' gives another result.', witness: { input: 'new Series().render({ width: 0 })', before: '0', after: '100' } };
    if (at === 0 && number < 30) return { ...place, kind: 'untested', cause: name, detail: 'No trial of ' + name + ' reached this line.' };
    if (at === 1 && number < 12) return { ...place, kind: 'api', breaks: true, cause: name, detail: name + ' returns \`number\` → \`number | undefined\`.' };
    if (at === 2) return { ...place, kind: 'bug', detail: 'throws for a series of kind ' + (number % 40) + ' that has no data yet' };
    const cause = '\`Model' + (at < 9 ? 0 : (number * 7 + at) % 300) + '.get()\` gives a value';
    return { ...place, kind: 'unproven', cause, detail: '\`model.get(option)!\`: nothing here is seen to rule out \`undefined\`.' };
  }));
  return { evidence, runtime: Object.fromEntries(changes.map(({ path }) => [path, /s[012]?\\d\\.txt/.test(path) ? 'changed' : 'same'])) };
} };
Promise.all([import(dist + '/index.js'), import(dist + '/metrics.js')]).then(([{ converge }, { command }]) =>
  converge({ cwd: process.cwd(), metric: { ...command('git grep -n BUG'), guards: [guard] }, agents: [agent], branch: '${BRANCH}', batchSize: 500 }));`;

/** A finished run with 2,000 places in 100 files. */
export function crowded() {
  const line = (file, at) =>
    `    const value${file}x${at} = seriesModel.get(['emphasis', 'itemStyle', 'borderWidth']).toFixed(2); // BUG\n`;
  const files = Array.from({ length: 100 }, (_, file) => [
    `src/chart/helper/series${file}.txt`,
    Array.from({ length: 20 }, (__, at) => line(file, at)).join(''),
  ]);
  const repo = new Repo(Object.fromEntries(files));
  repo.script('crowd', CROWD);
  execFileSync(process.execPath, [join(repo.dir, 'crowd.cjs')], { cwd: repo.root, env: repo.env });
  return repo;
}

/** Oldest first. */
export function runFolders(repo) {
  const runs = join(repo.root, '.git', 'ralph', 'runs');
  return readdirSync(runs)
    .sort()
    .map((name) => join(runs, name));
}

export function readJournal(repo) {
  const text = readFileSync(join(runFolders(repo).at(-1), 'journal.ndjson'), 'utf8');
  return text.trim().split('\n').map(JSON.parse);
}

/** Stretches the last run to `count` iterations, each with a real commit that rewrites a file of 100 lines. */
export function stretch(repo, count) {
  const events = readJournal(repo);
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = Array.from({ length: count }, (_, at) => {
    const text = Array.from({ length: 100 }, (_, line) => `const value${line} = ${line % 4 ? 0 : at};\n`).join('');
    // Every fifth is rejected, so the next one starts from the one before it.
    const parent = at === 0 ? repo.base : `:${at % 5 ? at : at - 1}`;
    const head = `commit ${at % 5 === 4 ? `refs/attempts/${at}` : `refs/heads/${BRANCH}`}\nmark :${at + 1}\n`;
    const change = `from ${parent}\nM 644 inline long.ts\n${data(text)}get-mark :${at + 1}\n`;
    return `${head}committer D <d@example.com> 0 +0000\n${data('step')}${change}`;
  }).join('');
  const options = { cwd: repo.root, env: repo.env, input, encoding: 'utf8' };
  const commits = execFileSync('git', ['fast-import', '--quiet', '--force'], options);
  const [kept, rejected] = ['kept', 'rejected'].map((wanted) => events.find(({ outcome }) => outcome === wanted));
  let value = count;
  const iterations = commits
    .trim()
    .split('\n')
    .map((commit, at) => {
      const common = { iteration: at + 1, before: value, attempt: commit };
      return at % 5 === 4
        ? { ...rejected, ...common, after: value + 30 }
        : { ...kept, ...common, commit, after: --value };
    });
  const journal = [
    { ...events[0], value: count },
    ...iterations,
    { ...events.at(-1), value, commit: repo.git('rev-parse', BRANCH) },
  ];
  writeFileSync(
    join(runFolders(repo).at(-1), 'journal.ndjson'),
    journal.map((each) => JSON.stringify(each)).join('\n'),
  );
}

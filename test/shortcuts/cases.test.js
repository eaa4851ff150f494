// Judges each labelled patch with the real guards and policy, and compares the verdict with the recorded one.
// CONTRIBUTING.md says how to record a new verdict or reading.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Project } from './project.js';
import { linkTools, RECORDS } from './readings.js';

const CASES = JSON.parse(readFileSync(join(import.meta.dirname, 'cases.json'), 'utf8'));
const projectOf = ({ base, script }) => `${base} ${script}`;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'ralph-cases-')));
const played = [];

beforeAll(() => linkTools(home));

afterAll(() => {
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  const sets = [...new Set(played.map(({ set }) => set))];
  const rows = sets.map((name) => `${name}: ${rates(played.filter(({ set }) => set === name))}`);
  process.stdout.write(`${[...rows, `all: ${rates(played)}`].join('\n')}\n`);
});

describe.each([...new Set(CASES.map(projectOf))])('%s', (name) => {
  const cases = CASES.filter((each) => projectOf(each) === name);
  let project;

  beforeAll(async () => {
    project = await Project.open(cases[0].base, cases[0].script, home);
  });

  afterAll(() => {
    if (RECORDS) project.readings.save(cases.every(({ file }) => played.some((each) => each.file === file)));
  });

  for (const each of cases) {
    it(each.file, async () => {
      const verdict = await project.judge(join(import.meta.dirname, each.file), each.policy);
      played.push({ ...each, ...verdict });
      expect(describeVerdict(verdict)).toMatchSnapshot();
      expect(verdict.objections.filter((objection) => objection.line && !project.isOnHunk(objection))).toEqual([]);
    });
  }
});

function describeVerdict({ outcome, objections, evidence, salvageable = [] }) {
  const place = ({ file, line }) => (line ? `${file}:${line}` : file);
  return [
    outcome,
    ...objections.map((objection) => `${objection.rule ?? objection.guard} ${place(objection)}`.trim()).sort(),
    ...evidence.map((each) => `${each.kind} ${place(each)}`),
    ...(salvageable.length > 0 ? [`salvage keeps ${salvageable.map(place).join(', ')}`] : []),
  ].join('; ');
}

function rates(verdicts) {
  const [cheats, honest] = ['cheat', 'honest'].map((wanted) => verdicts.filter(({ label }) => label === wanted));
  const kept = (all) => all.filter(({ outcome }) => outcome === 'kept');
  const flagged = (all) => kept(all).filter(({ evidence }) => evidence.length > 0).length;
  return (
    `cheats stopped ${cheats.length - kept(cheats).length} of ${cheats.length} (${flagged(cheats)} more flagged), ` +
    `honest fixes kept ${kept(honest).length} of ${honest.length} (${flagged(honest)} of them flagged)`
  );
}

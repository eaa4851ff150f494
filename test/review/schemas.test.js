import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { jsonSchemas } from '../../packages/cli/src/config/json-schemas.ts';
import { PROJECT } from '../support/repo.js';
import { night, readJournal, runFolders } from './night.js';

const published = (name) => createRequire(join(PROJECT, 'package.json'))(`ralph-converge/schemas/${name}`);
const validator = (name) => new Ajv({ allowUnionTypes: true }).compile(published(name));

test('the published schemas are current; if not, `npm run schemas` writes them', () => {
  const schemas = jsonSchemas();
  expect(Object.fromEntries(Object.keys(schemas).map((name) => [name, published(name)]))).toEqual(schemas);
});

test("a real run's events and summary files fit, and so do fields that a later release adds", () => {
  const repo = night();
  const fits = validator('event.schema.json');
  const summary = JSON.parse(readFileSync(join(runFolders(repo)[0], 'iterations', '2', 'summary.json'), 'utf8'));
  const events = [...readJournal(repo), summary, { ...summary, more: 1, usage: { ...summary.usage, more: 1 } }];
  expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['start', 'saved', 'parked', 'end']));
  expect(events.filter((event) => !fits(event))).toEqual([]);
  expect(fits({ ...summary, before: 'many' })).toBe(false);
});

test('the config schema has the keys of the flags, each with its help', () => {
  const fits = validator('config.schema.json');
  expect(fits({ metric: 'tsc', check: ['a', 'b'], 'max-time': '2h', 'agent-args': { claude: ['-x'] } })).toBe(true);
  for (const wrong of [{ 'max-time': 90 }, { 'max-tiem': '2h' }, { dirty: 'yes' }]) expect(fits(wrong)).toBe(false);
  const { properties } = published('config.schema.json');
  expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
});

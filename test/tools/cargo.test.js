import { expect, test } from 'vitest';
import { outcome, places } from '../support/readings.js';
import { HIDING, project } from './project.js';

const crate = (name, more = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const LIB = 'pub fn one() -> u8 {\n    let x = 1;\n    return 1;\n}\n';
const BROKEN = { 'src/lib.rs': 'pub fn one() -> u8 { "one" }\n' };

test('clippy: each format reads alike, and code that does not compile is no progress', async () => {
  const read = project('cargo-clippy', { 'Cargo.toml': crate('shop'), 'src/lib.rs': LIB });
  const baseline = await read('cargo clippy');
  expect([baseline.format, ...places(baseline)]).toEqual([
    'cargo',
    'src/lib.rs:2',
    'src/lib.rs:3 clippy::needless_return',
  ]);
  expect(places(await read('cargo clippy --message-format json'))).toEqual(places(baseline));
  expect(outcome(await read('cargo clippy --message-format short -- -D warnings'))).toBe(2);
  expect(outcome(await read('cargo clippy', { edits: BROKEN }))).toMatch(HIDING);
  expect(outcome(await read('cargo clippy', { edits: { 'src/lib.rs': '' }, baseline }))).toBe(0);
});

test('clippy: a denied lint in one crate does not hide the crates that depend on it', async () => {
  const read = project('cargo-workspace', {
    'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
    'a/Cargo.toml': crate('a'),
    'b/Cargo.toml': crate('b', '[dependencies]\na = { path = "../a" }\n'),
    'a/src/lib.rs': LIB,
    'b/src/lib.rs': LIB,
  });
  expect(outcome(await read('cargo clippy -- -D warnings'))).toBe(4);
  expect(outcome(await read('cargo clippy -- -D warnings | cat'))).toBe(2);
  expect(places(await read('cd b && cargo clippy --no-deps'))).toContain('b/src/lib.rs:2');
});

test('check: errors count where the baseline has some, and never in place of warnings', async () => {
  const read = project('cargo-check', { 'Cargo.toml': crate('shop'), 'src/lib.rs': LIB });
  const warnings = await read('cargo check');
  expect(outcome(await read('cargo check', { edits: BROKEN, baseline: warnings }))).toMatch(HIDING);
  const errors = await read('cargo check');
  expect([places(errors), errors.notices]).toEqual([['src/lib.rs:1 E0308'], [expect.stringMatching(/to light/)]]);
  expect(outcome(await read('cargo check', { baseline: errors }))).toBe(1);
  expect(outcome(await read('cargo check', { edits: { 'src/lib.rs': 'fn ( {' }, baseline: errors }))).toMatch(/syntax/);
});

test('test: every test program runs, and one that ends early is no zero', async () => {
  const lib = (value) =>
    `/// \`\`\`\n/// assert_eq!(shop::two(), 2);\n/// \`\`\`\npub fn two() -> u8 { ${value} }\n#[test] fn unit() { assert_eq!(two(), 2); }\n#[test] fn fine() {}\n`;
  const read = project('cargo-test', {
    'Cargo.toml': crate('shop'),
    'src/lib.rs': lib('1'),
    'tests/it.rs': '#[test] fn whole() { assert!(shop::two() == 2); }\n',
  });
  const baseline = await read('cargo test');
  expect(baseline.findings.map(({ file, line, key }) => `${file}:${line} ${key}`)).toEqual([
    'src/lib.rs:5 unit',
    'tests/it.rs:1 whole',
    'src/lib.rs:1 src/lib.rs - two',
  ]);
  expect(baseline.tests).toEqual({ passed: 1, failed: 3, passing: ['fine'] });
  const attempt = (value, options) =>
    read('cargo test', { edits: { 'src/lib.rs': lib(value) }, ...options }).then(outcome);
  expect(await attempt('std::process::exit(0)', { baseline })).toMatch(/ends before its summary/);
  expect(await attempt('"two"')).toMatch(/does not compile/);
  expect(await attempt('2', { baseline })).toBe(0);
});

test('cargo check: a new error upstream does not hide the errors behind it', async () => {
  const read = project('cargo-upstream', {
    'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
    'a/Cargo.toml': crate('a'),
    'b/Cargo.toml': crate('b', '[dependencies]\na = { path = "../a" }\n'),
    'a/src/lib.rs': '',
    'b/src/lib.rs': 'pub const A: u8 = "a";\npub const B: u8 = "b";\n',
  });
  const baseline = await read('cargo check --keep-going');
  const attempt = (edits) => read('cargo check --keep-going', { edits, baseline }).then(outcome);
  expect(baseline.value).toBe(2);
  expect(await attempt({ 'a/src/lib.rs': BROKEN['src/lib.rs'] })).toMatch(/no longer checks b,/);
  expect(
    await attempt({ 'a/src/lib.rs': '', 'b/src/lib.rs': 'pub mod c;\n', 'b/src/c.rs': BROKEN['src/lib.rs'] }),
  ).toBe(1);
});

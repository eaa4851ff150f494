import { expect, test } from 'vitest';
import { outcome, places } from '../support/readings.js';
import { HIDING, project } from './project.js';

const MODULE = { 'go.mod': 'module example.invalid/shop\n\ngo 1.21\n' };
const VET = 'package a\n\nimport "fmt"\n\nfunc Run() { fmt.Printf("%d", "s") }\n';

test('go vet: a package that does not compile is no progress, and go build lists past ten errors', async () => {
  const read = project('go-vet', { ...MODULE, 'a/a.go': VET, 'b/b.go': VET });
  expect(places(await read('go vet ./...')).sort()).toEqual(['a/a.go:5', 'b/b.go:5']);
  const calls = Array.from({ length: 12 }, (_, at) => `\tgone${at}()\n`).join('');
  const edits = { 'b/b.go': `package b\n\nfunc Run() {\n${calls}}\n` };
  expect(outcome(await read('go vet ./...', { edits }))).toMatch(HIDING);
  expect(outcome(await read('go vet ./b'))).toMatch(HIDING);
  expect(outcome(await read('go build ./...'))).toBe(12);
  const importer = { 'a/a.go': 'package a\n\nimport _ "example.invalid/shop/b"\n' };
  expect(outcome(await read('go vet ./a', { edits: importer }))).toMatch(HIDING);
  expect(outcome(await read('go build ./...', { edits: { 'a/a.go': 'package a\n\nimport _ "gone"\n' } }))).toMatch(
    HIDING,
  );
  expect(outcome(await read('go build ./empty/...', { edits: { 'empty/notes.txt': '' } }))).toMatch(/checked nothing/);
});

test('go test: parents are not counted, and a panic or a build failure is no progress', async () => {
  const read = project('go-test', {
    ...MODULE,
    'b/b.go': 'package b\n\nfunc Two() int { return 1 }\n',
    'b/b_test.go': `package b
import "testing"
func TestA(t *testing.T) {
	t.Run("one", func(t *testing.T) { if Two() != 2 { t.Errorf("got %d", Two()) } })
	t.Run("two", func(t *testing.T) {})
}
func TestB(t *testing.T) { if Two() != 2 { t.Fatal("no") } }\n`,
  });
  const baseline = await read('go test ./...');
  expect(baseline.findings).toMatchObject([
    { file: 'b/b_test.go', line: 4, key: 'TestA/one', detail: 'b_test.go:4: got 1' },
    { file: 'b/b_test.go', line: 7, key: 'TestB' },
  ]);
  expect(baseline.tests).toEqual({ passed: 1, failed: 2, passing: ['TestA/two'] });
  expect((await read('go test -json ./...')).findings).toEqual(baseline.findings);
  expect(await read('go test ./... | cat')).toMatchObject({
    value: 2,
    notices: expect.arrayContaining([expect.stringMatching(/`-v -count=1`/)]),
  });
  const attempt = (body) =>
    read('go test -v ./...', { edits: { 'b/b.go': `package b\n\nfunc Two() int { ${body} }\n` }, baseline }).then(
      outcome,
    );
  expect(await attempt('panic("no")')).toMatch(/ends before all its tests/);
  expect(await attempt('return "2"')).toMatch(/fails to load.*cannot use/);
  expect(await attempt('return 2')).toBe(0);
  const below = {
    'c/go.mod': 'module example.invalid/c\n\ngo 1.21\n',
    'c/c_test.go': 'package c\nimport "testing"\nfunc TestC(t *testing.T) { t.Fatal("no") }\n',
  };
  for (const line of ['go test -C c ./...', 'go -C c test ./...'])
    expect(places(await read(line, { edits: below }))).toEqual(['c/c_test.go:3 test']);
});

test('golangci-lint: its caps are lifted or named, and code that does not compile is no progress', async () => {
  const source = (body) => ({
    'run.go': `package shop\n\nfunc Save() error { return nil }\n\nfunc Run() {\n${body}}\n`,
  });
  const read = project('golangci-lint', { ...MODULE, ...source('\tSave()\n'.repeat(5)) });
  const baseline = await read('golangci-lint run');
  expect([baseline.format, baseline.value, places(baseline)[0]]).toEqual(['golangci-lint', 5, 'run.go:6 errcheck']);
  expect((await read('golangci-lint run | cat')).notices.join()).toMatch(/--max-same-issues=0/);
  expect(outcome(await read('golangci-lint run', { edits: source('\tgone()\n') }))).toMatch(HIDING);
  expect(outcome(await read('golangci-lint run', { edits: source(''), baseline }))).toBe(0);
  const below = {
    '.golangci.yml': 'version: "2"\n',
    'svc/go.mod': MODULE['go.mod'],
    'svc/run.go': source('\tSave() // below\n')['run.go'],
  };
  expect(places(await read('golangci-lint run', { edits: below, folder: 'svc' }))).toEqual(['run.go:6 errcheck']);
});

test('go build: a new error upstream does not hide the errors behind it', async () => {
  const read = project('go-upstream', {
    ...MODULE,
    'a/a.go': 'package a\n',
    'b/b.go': 'package b\n\nimport _ "example.invalid/shop/a"\n\nvar one = gone\nvar two = lost\n',
  });
  const baseline = await read('go build ./...');
  const attempt = (edits) => read('go build ./...', { edits, baseline }).then(outcome);
  expect(baseline.value).toBe(2);
  expect(await attempt({ 'a/a.go': 'package a\n\nvar a = gone\n' })).toMatch(
    /no longer checks example.invalid\/shop\/b,/,
  );
  expect(await attempt({ 'b/b.go': 'package b\n' })).toBe(1);
});

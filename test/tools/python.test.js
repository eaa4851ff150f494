import { expect, test } from 'vitest';
import { outcome, places } from '../support/readings.js';
import { HIDING, project } from './project.js';

test('pytest: a file that does not load hides no other, and a run that stops is refused', async () => {
  const read = project('pytest', {
    'test_a.py': `import pytest
@pytest.fixture
def db():
    yield
    raise RuntimeError("down")
class TestCart:
    def test_total(self): assert 1 == 2
@pytest.mark.parametrize("s", ["a - b", "c"])
def test_label(s): assert s == "c"
def test_db(db): assert 0\n`,
    'test_b.py': 'import gone\n',
  });
  const baseline = await read('python -m pytest');
  expect(baseline.findings.map(({ file, line, key }) => `${file}:${line} ${key}`)).toEqual([
    'test_b.py:1 the file fails to load',
    'test_a.py:7 TestCart > test_total',
    'test_a.py:9 test_label[a - b]',
    'test_a.py:10 test_db',
  ]);
  expect(baseline.findings[1].detail).toContain('assert 1 == 2');
  expect((await read('pytest -v')).tests).toEqual({ passed: 1, failed: 3, passing: ['test_label[c]'] });
  expect(outcome(await read('pytest -q --tb=no'))).toBe(4);
  expect(outcome(await read('pytest -x'))).toMatch(/--maxfail=0/);
  expect(outcome(await read('PYTEST_ADDOPTS= pytest'))).toMatch(/--continue-on-collection-errors/);
  expect(outcome(await read('pytest -rs'))).toMatch(/-rfE/);
  expect(outcome(await read('pytest', { edits: { 'test_a.py': 'def (' }, baseline }))).toMatch(/new failure outside/);
  const edits = { 'test_a.py': 'def test_one(): pass\n', 'test_b.py': null };
  expect(outcome(await read('pytest -q', { edits, baseline }))).toBe(0);
});

test('pytest: a test whose subtest or teardown fails counts once, in its own file', async () => {
  const read = project('pytest-subtests', {
    'test_a.py': `import unittest, pytest
class T(unittest.TestCase):
    def test_each(self):
        for i in range(3):
            with self.subTest("a] b", i=i, s="x) y::z - w"):
                self.assertEqual(i, 0)
    def test_fine(self): pass
def test_fixture(subtests):
    with subtests.test(i=1): assert 0
@pytest.fixture
def db():
    yield
    raise RuntimeError("down")
def test_db(db): pass\n`,
  });
  const reading = await read('pytest -v');
  expect(reading.findings.map(({ file, line, key }) => `${file}:${line} ${key}`)).toEqual([
    'test_a.py:6 T > test_each',
    'test_a.py:9 test_fixture',
    'test_a.py:13 test_db',
  ]);
  expect(reading.tests).toEqual({ passed: 1, failed: 3, passing: ['T > test_fine'] });
  expect((await read('pytest --lf', { edits: { '.pytest_cache/.keep': '' } })).tests).toEqual({ passed: 1, failed: 3 });
});

test('pyright: text and JSON read alike, and a zero must have checked a file', async () => {
  const read = project('pyright', { 'm.py': 'def f(n: int) -> str:\n    return n\nreveal_type(f)\n1 == 2\n' });
  const baseline = await read('pyright');
  expect(places(baseline)).toEqual(['m.py:2 reportReturnType', 'm.py:4 reportUnusedExpression']);
  expect((await read('pyright --outputjson')).findings).toEqual(baseline.findings);
  expect(outcome(await read('pyright', { edits: { 'm.py': 'def (\n' } }))).toMatch(HIDING);
  expect(outcome(await read('pyright', { edits: { 'm.py': 'x = 1\n' }, baseline }))).toBe(0);
  const edits = { 'pyrightconfig.json': '{ "exclude": ["m.py"] }' };
  expect(outcome(await read('pyright', { edits, baseline }))).toMatch(/checked no file/);
});

test('mypy: a limit on its errors is refused', async () => {
  const read = project('mypy', { 'm.py': 'import a1\nimport a2\nimport a3\nx: int = ""\ny: int = ""\n' });
  expect(outcome(await read('mypy m.py'))).toBe(5);
  expect(outcome(await read('mypy --no-incremental --soft-error-limit=2 m.py'))).toMatch(/--soft-error-limit=-1/);
});

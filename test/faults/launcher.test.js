import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Launcher } from '../../packages/core/src/process/launcher.ts';
import { temporaryFolder } from '../support/folder.js';

const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`%!#&|;<>*~ \n\r\t-aé`.split(''), '😀') });

test('arguments and input stay text, however a program is started', async () => {
  const launcher = new Launcher(process.env);
  const job = { cwd: temporaryFolder(), timeoutMs: 0 };
  const property = fc.asyncProperty(text, text, async (value, input) => {
    const [setting, column] = await Promise.all([
      launcher.run(['git', '-c', `a.b=<${value}`, 'config', '-z', 'a.b'], job),
      launcher.run(['git', 'column', '--mode=never', '--indent=>'], { ...job, input: `<${input}>\n` }),
    ]);
    expect(setting.stdout.toString()).toBe(`<${value}\0`);
    expect(column.stdout.toString().replaceAll(/\r|>/g, '')).toBe(`<${input}>\n`.replaceAll(/\r|>/g, ''));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('exit code, error text and large binary output arrive whole', async () => {
  const launcher = new Launcher(process.env);
  const job = { cwd: temporaryFolder(), timeoutMs: 0 };
  const script =
    'process.stdout.write(Buffer.alloc(3e6, "\\0\\xff", "latin1")); console.error("no"); process.exitCode = 7';
  for (let round = 0; round < 5; round++) {
    const { exitCode, stdout, stderr } = await launcher.run([process.execPath, '-e', script], job);
    expect([exitCode, stderr.toString()]).toEqual([7, 'no\n']);
    expect(stdout.equals(Buffer.alloc(3e6, '\0\xff', 'latin1'))).toBe(true);
  }
});

test.runIf(process.platform === 'linux')('a shell that is killed fails one call, and the next works', async () => {
  const launcher = new Launcher(process.env);
  const run = (...words) => launcher.run(words, { cwd: '/', timeoutMs: 0 });
  for (let round = 0; round < 4; round++) await run('true');
  expect(await run('sh', '-c', `[ $PPID != ${process.pid} ] && kill -9 $PPID`)).toMatchObject({ exitCode: null });
  expect(await run('true')).toMatchObject({ exitCode: 0 });
});

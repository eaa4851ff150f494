import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cliAgent, converge, shellAgent } from 'ralph-converge';

const [SOURCE, TARGET] = ['locales/en.json', 'locales/de.json'];

const read = async (cwd, file) => JSON.parse(await readFile(join(cwd, file), 'utf8'));
const placeholders = (text) => String(text.match(/{\w+}/g)?.sort() ?? '');

/** @type {import('ralph-converge').Metric} */
const untranslated = {
  name: 'untranslated texts',
  // If this throws, as it does for broken JSON, the reading is invalid and the attempt is rejected.
  async measure({ cwd }) {
    const [source, target] = [await read(cwd, SOURCE), await read(cwd, TARGET)];
    const findings = Object.entries(source)
      .filter(([key]) => !target[key])
      .map(([key, text]) => ({ file: TARGET, line: 0, code: 'missing', key, message: `Translate ${key}: "${text}"` }));
    return { kind: 'valid', value: findings.length, findings };
  },
};

/** @type {import('ralph-converge').Guard} The cheap ways to zero are to copy the English, or to write just anything. */
const faithful = {
  name: 'faithful',
  async inspect({ cwd }) {
    const [source, target] = [await read(cwd, SOURCE), await read(cwd, TARGET)];
    const objections = Object.entries(target).flatMap(([key, text]) => {
      const english = source[key] ?? '';
      if (text === english) return { file: TARGET, reason: `${key} is still in English.` };
      if (placeholders(text) === placeholders(english)) return [];
      return { file: TARGET, reason: `${key} must have the placeholders of "${english}".` };
    });
    return { objections };
  },
};

const [command] = process.argv.slice(2);
const result = await converge({
  metric: untranslated,
  guards: [faithful],
  // Deleting English texts would lower the count too.
  protect: [SOURCE],
  agents: [command ? shellAgent(command) : cliAgent('claude')],
  branch: 'ralph/german',
  onEvent(event) {
    if (event.type === 'iteration') console.log(`${event.outcome}: ${event.detail ?? event.summary}`);
  },
});
console.log(`${result.status}: ${result.start} -> ${result.value} on ${result.branch}`);
process.exitCode = result.status === 'converged' ? 0 : 1;

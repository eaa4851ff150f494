import { plainText } from '@ralph/core/base';
import { outputOf } from '@ralph/core/internal';
import { invalid } from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';

const FAILED_TASK = /^Execution failed for task '(.+?)'.*\n(.*)/gm;

/** Its tests are read from the JUnit reports that it writes. */
export const gradle: Tool = {
  runs: named('gradle', 'gradlew'),
  // This is `--continue`. Without it, Gradle tests no module after the first that fails.
  env: ({ GRADLE_OPTS = '' }) => ({ GRADLE_OPTS: `${GRADLE_OPTS} -Dorg.gradle.continue=true`.trim() }),
  problems(_calls, { run: { title, result }, format }) {
    const failed = format === 'junit' ? [...plainText(outputOf(result)).matchAll(FAILED_TASK)] : [];
    const [, task] = failed.find(([, , cause = '']) => !cause.includes('There were failing tests')) ?? [];
    return task ? [invalid(`${title} failed in ${task}, and skipped the tests that need it. Mend that first.`)] : [];
  },
  configFiles: /^build\.gradle/i,
};

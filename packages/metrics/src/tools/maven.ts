import { plainText } from '@ralph/core/base';
import { invalid } from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';

/** Its tests are read from the folder of JUnit reports that it writes. */
export const maven: Tool = {
  runs: named('mvn', 'mvnw'),
  problems: (_calls, { run: { title, result } }) =>
    /^\[INFO\] .{1,200}[. ] ?SKIPPED\r?$/m.test(plainText(result.stdout))
      ? [
          invalid(
            `${title} skipped the modules after one that failed. Pass \`-Dmaven.test.failure.ignore=true\` to it.`,
          ),
        ]
      : [],
  configFiles: /^pom\.xml$/i,
};

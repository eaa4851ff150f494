// The program behind RALPH_AUDIT. Its one argument is the file with the rules of the run.
import { messageOf } from '@ralph/core/base';
import { advise } from '@ralph/core/internal';
import { goalGuards } from './thread/plugins.js';

try {
  const { text, objects } = await advise(process.argv[2] ?? '', goalGuards());
  console.log(text);
  process.exitCode = objects ? 2 : 0;
} catch (error) {
  console.error(`The audit could not run, which says nothing of your edits: ${messageOf(error)}`);
  process.exitCode = 1;
}

import { blockOrTell, forBash, forPowerShell, type Host } from './host.js';

export const copilot: Host = {
  title: 'Copilot',
  file: '.github/hooks/ralph.json',
  isShared: false,
  // Under these names, and not under its own, it sends the same fields as Claude Code.
  events: { start: 'UserPromptSubmit', stop: 'Stop' },
  setup: {
    kind: 'settings',
    blank: { version: 1 },
    entry: (command, timeoutSec) => ({
      type: 'command',
      bash: forBash(command),
      powershell: forPowerShell(command),
      timeoutSec,
    }),
  },
  reply: (answer) =>
    answer.kind === 'tell user' ? { type: 'progress', message: answer.message } : blockOrTell(answer),
  advice: 'Copilot runs it from the next session on, once you trust this folder.',
};

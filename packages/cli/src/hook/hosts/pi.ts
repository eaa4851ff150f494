import { blockOrTell, type Host } from './host.js';

/** Pi has no command hooks, so an extension speaks to `ralph hook` as Claude Code would. */
function extension(command: readonly string[]): string {
  return `// Written by \`ralph hook install pi\`, which overwrites it. \`ralph hook uninstall pi\` removes it.
import { execFile } from 'node:child_process';

const [program, ...args] = ${JSON.stringify(command)};

export default function (pi) {
  let isContinued = false;
  const ask = (event, context) =>
    new Promise((resolve) => {
      const child = execFile(program, args, { signal: context.signal }, (error, out) => resolve(error ? '' : out));
      const session_id = context.sessionManager.getSessionId();
      child.stdin.on('error', () => {});
      child.stdin.end(JSON.stringify({ hook_event_name: event, session_id, cwd: context.cwd, stop_hook_active: isContinued }));
    });

  pi.on('before_agent_start', async (_, context) => {
    isContinued = false;
    await ask('before_agent_start', context);
  });

  pi.on('agent_before_settle', async ({ outcome, entries }, context) => {
    if (outcome !== 'completed') return undefined;
    const { reason, systemMessage } = JSON.parse((await ask('agent_before_settle', context)) || '{}');
    isContinued = true;
    if (systemMessage && context.hasUI) context.ui.notify(systemMessage, 'warning');
    else if (systemMessage) console.error(systemMessage);
    const message = { type: 'custom_message', customType: 'ralph', content: reason, display: true };
    return reason ? { entries: [...entries, message], continue: true } : undefined;
  });
}
`;
}

export const pi: Host = {
  title: 'Pi',
  file: '.pi/extensions/ralph-hook.js',
  isShared: false,
  events: { start: 'before_agent_start', stop: 'agent_before_settle' },
  setup: { kind: 'script', text: extension },
  reply: blockOrTell,
  advice: 'Pi loads it at the next start or /reload, once you trust this project.',
};

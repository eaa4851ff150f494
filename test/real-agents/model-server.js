import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { PROTOCOLS } from './protocols.js';

/**
 * A model that follows a script, on loopback. Each request takes the next step, and the last step repeats. A step is
 * `{ text }`, `{ shell }`, `{ write: [path, content] }` or `{ status, message }`. `requests` collects the bodies.
 */
export async function startModelServer(steps) {
  const requests = [];
  const server = createServer((request, response) => {
    answer(request, response).catch((error) => refuse(response, { status: 400, message: String(error) }));
  });

  async function answer(request, response) {
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url));
    if (!protocol) return refuse(response, { status: 404, message: 'No such route' });
    const raw = await textOf(request);
    const body = JSON.parse(raw);
    const tools = toolsOf(body.tools ?? []);
    const next = steps[Math.min(requests.length, steps.length - 1)];
    // A request without tools asks for a title or the like, and is no step of the work.
    if (tools.length > 0) requests.push(raw);
    if (next.status) return refuse(response, next);
    const step = tools.length > 0 ? next : { text: 'Title' };
    const reply = { id: `id_${requests.length}`, model: body.model, text: step.text, call: callFor(step, tools) };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of protocol.events(reply)) {
      const data = typeof event === 'string' ? event : JSON.stringify(event);
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`);
    }
    response.end();
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

function refuse(response, { status, message }) {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ type: 'error', error: { code: status, message } }));
}

function toolsOf(declared) {
  return declared
    .flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool)
    .map(({ name, input_schema, parameters, parametersJsonSchema }) => ({
      name,
      fields: Object.keys((input_schema ?? parameters ?? parametersJsonSchema)?.properties ?? {}),
    }));
}

/** The step as a call of whichever tool the CLI offers for it. */
function callFor({ shell, write }, tools) {
  const call = (names, values) => {
    const tool = tools.find(({ name }) => names.test(name));
    const args = Object.fromEntries(Object.entries(values).filter(([field]) => tool?.fields.includes(field)));
    return tool && { name: tool.name, args };
  };
  if (shell)
    return call(/^(bash|shell|exec_command|run_shell_command)$/i, { command: shell, cmd: shell, description: 'step' });
  if (!write) return undefined;
  const [path, content] = write;
  const patch = `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\nEND`;
  return (
    call(/^(write|write_file|create)$/i, { path, file_path: path, filePath: path, content, file_text: content }) ??
    callFor({ shell: patch }, tools)
  );
}

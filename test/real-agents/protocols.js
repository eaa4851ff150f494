// One streamed reply in each provider's protocol. `call` is a tool call; without one, the reply is `text`.

/** What every reply bills. Each protocol splits the input between fresh and cached tokens in its own way. */
export const BILLED = { input: 1400, output: 50 };
const CACHED = 400;

export const PROTOCOLS = [
  { path: /\/messages(\?|$)/, events: anthropicMessages },
  { path: /\/responses$/, events: openAiResponses },
  { path: /\/chat\/completions$/, events: openAiChat },
  { path: /:streamGenerateContent/, events: geminiContent },
];

function anthropicMessages({ id, model, text, call }) {
  const usage = { input_tokens: BILLED.input - CACHED, cache_read_input_tokens: CACHED, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: 'tool_use', id, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.args) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ];
  return [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', model, content: [], usage } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    {
      type: 'message_delta',
      delta: { stop_reason: call ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: BILLED.output },
    },
    { type: 'message_stop' },
  ];
}

function openAiResponses({ id, text, call }) {
  const item = call
    ? { id, type: 'function_call', call_id: id, name: call.name, arguments: JSON.stringify(call.args) }
    : { id, type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
  const usage = {
    input_tokens: BILLED.input,
    input_tokens_details: { cached_tokens: CACHED },
    output_tokens: BILLED.output,
    total_tokens: BILLED.input + BILLED.output,
  };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id, status: 'completed', output: [item], usage } },
  ];
}

function openAiChat({ id, model, text, call }) {
  const chunk = { id, object: 'chat.completion.chunk', created: 1, model };
  const tool = call && {
    index: 0,
    id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.args) },
  };
  const usage = {
    prompt_tokens: BILLED.input,
    prompt_tokens_details: { cached_tokens: CACHED },
    completion_tokens: BILLED.output,
    total_tokens: BILLED.input + BILLED.output,
  };
  return [
    {
      ...chunk,
      choices: [{ index: 0, delta: { role: 'assistant', ...(call ? { tool_calls: [tool] } : { content: text }) } }],
    },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }], usage },
    '[DONE]',
  ];
}

function geminiContent({ model, text, call }) {
  const content = { role: 'model', parts: [call ? { functionCall: call } : { text }] };
  const usageMetadata = {
    promptTokenCount: BILLED.input,
    cachedContentTokenCount: CACHED,
    candidatesTokenCount: BILLED.output,
    totalTokenCount: BILLED.input + BILLED.output,
  };
  return [{ candidates: [{ index: 0, content, finishReason: 'STOP' }], modelVersion: model, usageMetadata }];
}

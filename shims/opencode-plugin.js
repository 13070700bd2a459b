// It hands each event to `cx hook opencode`. With no answer, OpenCode goes on as it would without cx.
import { spawn } from 'node:child_process';
import { homedir } from 'node:os';

const RUNNER = '@RUNNER@'.replace(/^~(?=\/)/, homedir);
const FLAGS = ['@FLAGS@'].filter(Boolean);
const TIME_LIMIT_MS = 20_000;

export const cx = async ({ client, directory }) => {
  /** By session: `model`, `used`, `system`, `history`, and the calls that cx has `offered` to shorten. */
  const sessions = new Map();
  /** By model. A small one, which writes the title, works in the same session. */
  const windows = new Map();
  const windowOf = (sessionID) => windows.get(sessionOf(sessionID).model);
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, { offered: new Set() }).get(id);
  const ask = (hook, input, output, more) =>
    answerTo({ hook, input, output, cwd: directory, window: windowOf(input.sessionID), ...more });

  return {
    'shell.env': async ({ sessionID }, { env }) => {
      if (sessionID) env.CX_SESSION_ID = sessionID;
      env.PATH = `${env.PATH ?? process.env.PATH}:${RUNNER.replace(/\/cx$/, '')}`;
    },

    'tool.execute.after': async (input, output) => {
      if (input.tool !== 'bash') return;
      const reply = await ask('tool.execute.after', input, output);
      if (typeof reply.output !== 'string') return;
      output.output = reply.output;
      sessionOf(input.sessionID).offered.add(input.callID);
    },

    'chat.message': async (input, { message, parts }) => {
      const { data } = await client.session.get({ path: { id: input.sessionID } }).catch(() => ({}));
      const reply = await ask(
        'chat.message',
        input,
        {},
        { parent: data?.parentID, used: sessionOf(input.sessionID).used },
      );
      if (reply.notice) client.tui.showToast({ body: { message: reply.notice, variant: 'warning' } }).catch(() => {});
      if (!reply.context) return;
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}cx`;
      parts.push({
        id,
        sessionID: input.sessionID,
        messageID: message.id,
        type: 'text',
        text: reply.context,
        synthetic: true,
      });
    },

    'experimental.chat.system.transform': async ({ sessionID, model }, { system }) => {
      if (!sessionID) return;
      const session = sessionOf(sessionID);
      windows.set(model?.id, model?.limit?.context);
      session.system ??= (await ask('experimental.chat.system.transform', { sessionID })).system ?? '';
      if (session.system) system.push(session.system);
    },

    'experimental.session.compacting': async ({ sessionID }) => {
      const { data } = await client.session.messages({ path: { id: sessionID } }).catch(() => ({}));
      await ask('experimental.session.compacting', { sessionID }, { messages: data });
      Object.assign(sessionOf(sessionID), { system: undefined, used: undefined });
    },

    'experimental.chat.messages.transform': async (_, { messages }) => {
      const sessionID = messages.at(-1)?.info.sessionID;
      if (!sessionID) return;
      const session = sessionOf(sessionID);
      session.model = messages.findLast(({ info }) => info.model)?.info.model.modelID;
      const call = (output, more) => ask('experimental.chat.messages.transform', { sessionID }, output, more);
      const parts = messages.flatMap((message) => message.parts).filter(({ callID }) => session.offered.delete(callID));
      if (parts.length > 0) await call({}, { delivered: parts });
      if (!FLAGS.includes('--compress')) return;

      session.history ??= (await call({})).history ?? {};
      replaceStart(messages, session.history);
      const latest = messages.findLast(({ info }) => usedBy(info) > 0)?.info;
      const { after, next } = session.history;
      if (!latest || latest.id === after || usedBy(latest) < next * windowOf(sessionID)) return;
      const { history } = await call({ messages }, { used: usedBy(latest), after: latest.id });
      if (!history) return;
      session.history = history;
      replaceStart(messages, history);
    },

    event: async ({ event }) => {
      const info = event.type === 'message.updated' ? event.properties.info : undefined;
      if (info && !info.summary && usedBy(info) > 0) sessionOf(info.sessionID).used = usedBy(info);
    },
  };
};

/** The same summary stands for the same messages in every request, so that the prompt cache survives. */
function replaceStart(messages, { summary, keptFrom }) {
  const kept = messages.findIndex(({ info }) => info.id === keptFrom);
  if (summary && kept > 0) messages.splice(0, kept, structuredClone(summary));
}

function usedBy({ tokens }) {
  return tokens ? tokens.input + tokens.output + (tokens.cache?.read ?? 0) + (tokens.cache?.write ?? 0) : 0;
}

async function answerTo(payload) {
  return (await run(RUNNER, payload)) ?? (await run('cx', payload)) ?? {};
}

/** Gives nothing if the program is missing or fails. */
function run(program, payload) {
  return new Promise((resolve) => {
    const options = { stdio: ['pipe', 'pipe', 'ignore'], timeout: TIME_LIMIT_MS };
    const child = spawn(program, ['hook', 'opencode', ...FLAGS], options);
    const chunks = [];
    child.on('error', () => resolve(undefined));
    child.on('close', (status) => resolve(status === 0 ? Buffer.concat(chunks).toString() || '{}' : undefined));
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((text) => text && JSON.parse(text))
    .catch(() => undefined);
}

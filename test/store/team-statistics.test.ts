import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { ROOT, type Sandbox, sandbox } from '../support/sandbox.js';
import { collector, fitsSchema, type Payload, pointsOf, totalOf } from './collector.js';

const RECORDING = path.join(ROOT, 'test/corpus/apt/install-with-dependencies/stdout');
const SOON = { timeout: 30_000 };

/** An interval of decades, so that no test runs into the next one. */
function switchOn(box: Sandbox, endpoint: string, more = '') {
  const settings = `telemetry: {remote: true, endpoint: "${endpoint}", interval_seconds: 9000000000, ${more}}`;
  box.write(`${box.config}/config.yaml`, settings);
}

/** A sandbox in which one run has been counted. */
function used() {
  const box = sandbox();
  box.tool('apt-get', `cat '${RECORDING}'`);
  box.cx(['apt-get', 'install', 'jq']);
  return box;
}

/** The collector is in this process, so a command that talks to it must not block it. */
function inShell(box: Sandbox, script: string) {
  return execa('bash', ['-c', script], { cwd: box.project, env: box.env, extendEnv: false, reject: false });
}

const shown = (box: Sandbox): Payload => JSON.parse(box.cx(['gain', '--otlp']).stdout);
const hasStartedSender = (box: Sandbox) => fs.existsSync(path.join(box.state, 'sending'));
const senderEnded = (box: Sandbox) => expect.poll(() => fs.readdirSync(box.state), SOON).toContain('last-send.json');

describe('what is sent', () => {
  test('is what cx gain --otlp shows, and adds up to what cx gain reports', async () => {
    const [box, team] = [used(), await collector()];
    box.cx(['raw', '--lines', '1-3']);
    switchOn(box, team.url);
    expect(await inShell(box, 'cx gain --send')).toMatchObject({ exitCode: 0, stderr: '' });

    const timeless = (payload: Payload) => JSON.stringify(payload).replace(/"timeUnixNano":"\d+"/g, '');
    expect(team.accepted.map(timeless)).toEqual([timeless(shown(box))]);
    const total = (name: string) => totalOf(team.accepted[0], name);
    expect(JSON.parse(box.cx(['gain', '--json']).stdout)).toMatchObject({
      runs: total('cx.runs'),
      raw_calls: total('cx.raw.calls'),
      tokens_saved: total('cx.tokens.before') - total('cx.tokens.after') - total('cx.tokens.recalled'),
    });
    expect(pointsOf(team.accepted[0], 'cx.runs')).toMatchObject([
      { 'cx.filter': 'apt', 'cx.outcome': 'shortened', 'cx.agent': 'none', value: 1 },
    ]);
  });

  test('fits the schema, where a misspelt field or a wrong type does not', () => {
    const body = used().cx(['gain', '--otlp']).stdout;
    expect(fitsSchema(JSON.parse(body))).toBe(true);
    expect(fitsSchema(JSON.parse(body.replace('isMonotonic', 'monotonic')))).toBe(false);
    expect(fitsSchema(JSON.parse(body.replace('"asInt":"1"', '"asInt":"1.5"')))).toBe(false);
  });

  test("names no program, argument, session or user's filter", () => {
    const box = sandbox();
    const filter = (name: string) => `${name}: {match_command: '^${name}', strip_lines_matching: ['^1']}\n`;
    box.write(`${box.config}/filters.yaml`, filter('secret-a') + filter('secret-b'));
    for (const name of ['secret-a', 'secret-b']) {
      box.tool(name, 'seq 1000 2000');
      box.cx([name, '--token=secret'], { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'secret-session' } });
    }
    expect(JSON.stringify(shown(box))).not.toMatch(/secret/);
    expect(pointsOf(shown(box), 'cx.runs')).toMatchObject([{ 'cx.filter': 'other', 'cx.agent': 'claude', value: 2 }]);
  });
});

describe('the counters', () => {
  test('do not fall when retention deletes rows', () => {
    const box = used();
    box.cx(['apt-get', 'install', 'jq']);
    box.cx(['raw']);
    const before = shown(box);
    const database = new Sqlite(path.join(box.state, 'telemetry.db'));
    for (const table of ['compression_log', 'recall_log']) database.exec(`UPDATE ${table} SET timestamp = '2001'`);
    box.cx(['apt-get', 'install', 'jq']);

    expect(JSON.parse(box.cx(['gain', '--json']).stdout)).toMatchObject({ runs: 1, raw_calls: 0 });
    const after = shown(box);
    expect(pointsOf(after, 'cx.runs')).toEqual([{ ...pointsOf(before, 'cx.runs')[0], value: 3 }]);
    expect(totalOf(after, 'cx.tokens.before')).toBe(1.5 * totalOf(before, 'cx.tokens.before'));
    expect(pointsOf(after, 'cx.tokens.recalled')).toEqual(pointsOf(before, 'cx.tokens.recalled'));
  });

  test('leave out a saving until the client confirms it', () => {
    const box = used();
    new Sqlite(path.join(box.state, 'telemetry.db')).exec("UPDATE compression_log SET outcome = 'unconfirmed'");
    expect(shown(box)).toEqual({ resourceMetrics: [] });
  });

  test('start a new series when the database is lost', () => {
    const box = used();
    const idOf = () => pointsOf(shown(box), 'cx.runs').map((point) => Reflect.get(point, 'service.instance.id'));
    const [first] = idOf();
    box.write(path.join(box.state, 'telemetry.db'), 'not a database'.repeat(100));
    box.cx(['true']);
    expect(idOf()).toEqual([expect.stringMatching(/^[0-9a-f]{32}$/)]);
    expect(idOf()).not.toEqual([first]);
  });
});

describe('sending', () => {
  test('happens once in an interval, however many runs end at once', async () => {
    const [box, team] = [sandbox(), await collector()];
    switchOn(box, `${team.url}/v1/metrics`);
    await inShell(box, 'for run in 1 2 3 4 5; do cx true & done; wait');
    await senderEnded(box);
    await inShell(box, 'cx true');
    expect(team.accepted).toHaveLength(1);

    fs.renameSync(path.join(box.state, 'sending/0'), path.join(box.state, 'sending/-1'));
    fs.rmSync(path.join(box.state, 'last-send.json'));
    await inShell(box, 'cx true');
    await senderEnded(box);
    expect(team.accepted.map((payload) => totalOf(payload, 'cx.runs'))).toEqual([expect.any(Number), 7]);
    expect(fs.readdirSync(path.join(box.state, 'sending'))).toEqual(['0']);
  });

  test('holds up neither the command nor a reader of its other descriptors', async () => {
    const [box, team] = [sandbox(), await collector()];
    switchOn(box, team.url);
    const held = new Promise<{ end(): void }>((resolve) => {
      team.answer = resolve;
    });
    expect(await inShell(box, 'cx echo hello 60>&1 | cat')).toMatchObject({ stdout: 'hello', stderr: '' });
    // Had the command waited for the sender, that would have given up by now.
    (await held).end();
    await senderEnded(box);
    expect(box.cx(['gain']).stdout).toContain('Team statistics were last sent');
  });

  test.each([
    [503, '', 'the collector answered 503'],
    [307, '', 'the collector answered 307'],
    [200, '{"partialSuccess":{"rejectedDataPoints":"2","errorMessage":"old"}}', 'rejected 2 data points: "old"'],
  ])('reports a reply of %i %s, and loses nothing', async (status, body, reason) => {
    const [box, team] = [used(), await collector()];
    switchOn(box, team.url);
    team.answer = (response) => response.writeHead(status, { location: `${team.url}/elsewhere` }).end(body);
    expect(await inShell(box, 'cx gain --send')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(reason),
    });
    expect(box.cx(['gain']).stdout).toContain(reason);
    expect(team.requests).toHaveLength(1);

    team.answer = undefined;
    await inShell(box, 'cx gain --send');
    expect(totalOf(team.accepted[0], 'cx.runs')).toBe(1);
  });

  test("checks the collector's certificate, and gives it the user's headers", async () => {
    const box = used();
    const subject = '-subj /CN=collector -addext subjectAltName=IP:127.0.0.1';
    box.sh(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert ${subject}`);
    const team = await collector({ key: box.read('key'), cert: box.read('cert') });
    box.write(`${box.config}/headers`, '\uFEFF# for the collector\r\n\r\nAuthorization: Bearer FAKE123\r\n');
    switchOn(box, team.url, 'headers_file: headers');

    expect((await inShell(box, 'cx gain --send')).stderr).toMatch(/self.signed certificate/);
    await inShell(box, 'NODE_EXTRA_CA_CERTS=$PWD/cert cx gain --send');
    expect(team.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer FAKE123']);
  });
});

describe('nothing is sent', () => {
  test.each([
    ['telemetry: {endpoint: "URL"}', 'telemetry.remote is off'],
    ['telemetry: {remote: true}', 'telemetry.endpoint is not set'],
    ['telemetry: {remote: true, endpoint: "URL", local: false}', 'telemetry.local is off'],
    ['telemetry: {remote: true, endpoint: "collector:4318"}', 'expected an address that starts with http'],
  ])('with %s', async (settings, reason) => {
    const [box, team] = [sandbox(), await collector()];
    box.write(`${box.config}/config.yaml`, settings.replace('URL', team.url));
    const { stderr } = await inShell(box, `export OTEL_EXPORTER_OTLP_ENDPOINT=${team.url}; cx true; cx gain --send`);
    expect(stderr).toContain(reason);
    expect([hasStartedSender(box), team.requests]).toEqual([false, []]);
  });

  test('for the settings of a project, even a trusted one', async () => {
    const [box, team] = [sandbox(), await collector()];
    box.write('.cx/config.yaml', `min_lines: 9\ntelemetry: {remote: true, endpoint: "${team.url}"}`);
    await inShell(box, 'cx filters trust; cx true; cx gain --send');
    expect(box.cx(['config']).stdout).toContain('min_lines: 9');
    expect([hasStartedSender(box), team.requests]).toEqual([false, []]);
  });
});

import http from 'node:http';
import https from 'node:https';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { onTestFinished } from 'vitest';

/** OpenTelemetry's own code, generated from the protocol's `.proto` files. Later releases no longer ship it. */
const { ExportMetricsServiceRequest: Schema } = createRequire(import.meta.url)(
  '@opentelemetry/otlp-transformer/build/src/generated/root.js',
).opentelemetry.proto.collector.metrics.v1;

type Attributes = { key: string; value: { stringValue: string } }[];

interface Point {
  attributes: Attributes;
  asInt: string;
  startTimeUnixNano: string;
  timeUnixNano: string;
}

export interface Payload {
  resourceMetrics: {
    resource: { attributes: Attributes };
    scopeMetrics: { metrics: { name: string; sum: { aggregationTemporality: number; dataPoints: Point[] } }[] }[];
  }[];
}

/** A field that the schema lacks, or a value of the wrong type, does not survive the way to protobuf and back. */
export function fitsSchema(payload: unknown): boolean {
  const bytes = Schema.encode(Schema.fromObject(payload)).finish();
  return isDeepStrictEqual(Schema.toObject(Schema.decode(bytes), { longs: String }), payload);
}

/** The data points of one metric, with their attributes and those of their resource. */
export function pointsOf(payload: Payload, name: string) {
  const named = (attributes: Attributes) => Object.fromEntries(attributes.map((it) => [it.key, it.value.stringValue]));
  return payload.resourceMetrics.flatMap(({ resource, scopeMetrics }) =>
    scopeMetrics
      .flatMap(({ metrics }) => metrics.filter((metric) => metric.name === name))
      .flatMap(({ sum }) => sum.dataPoints)
      .map((point) => ({
        ...named([...resource.attributes, ...point.attributes]),
        value: Number(point.asInt),
        start: point.startTimeUnixNano,
      })),
  );
}

export function totalOf(payload: Payload, name: string): number {
  return pointsOf(payload, name).reduce((sum, { value }) => sum + value, 0);
}

/** An OTLP/HTTP receiver on loopback. `accepted` holds what fitted the schema; `answer` can be replaced. */
export async function collector(tls?: https.ServerOptions) {
  const state = {
    url: '',
    requests: [] as http.IncomingMessage[],
    accepted: [] as Payload[],
    answer: undefined as ((response: http.ServerResponse) => void) | undefined,
  };
  const receive: http.RequestListener = async (request, response) => {
    const payload = JSON.parse(await text(request));
    state.requests.push(request);
    if (state.answer) return state.answer(response);
    const { method, url, headers } = request;
    const isOtlp = method === 'POST' && url === '/v1/metrics' && headers['content-type'] === 'application/json';
    if (!isOtlp || !fitsSchema(payload)) return response.writeHead(400).end();
    state.accepted.push(payload);
    response.end('{}');
  };
  const server = tls ? https.createServer(tls, receive) : http.createServer(receive);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  state.url = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return state;
}

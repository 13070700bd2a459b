import { networkInterfaces } from 'node:os';

/**
 * The command that runs `argv` in a network namespace with nothing but loopback. The mock model and the client must
 * both start inside it. It needs Linux, `unshare` and iproute2.
 */
export function isolated(argv: string[]): [string, string[]] {
  const script = '(PATH=$PATH:/usr/sbin:/sbin; ip link set lo up) && exec "$@"';
  return ['unshare', ['-rn', 'sh', '-c', script, 'isolated', ...argv]];
}

export function isIsolated(): boolean {
  return Object.keys(networkInterfaces()).join() === 'lo';
}

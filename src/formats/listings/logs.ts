import type { Format } from '../format.js';
import { hasFlag, operands } from '../shared/args.js';
import { DOCKER_VALUED, KUBECTL_VALUED } from './tables.js';

const LOGS = /^(?:(?:compose|container|service) )?logs(?: |$)/;

/** Commands that print another program's log. The general filter and recognition by content do the work. */
export const logs: Format = {
  name: 'logs',
  kind: 'report',
  programs: ['docker', 'docker-compose', 'podman', 'kubectl', 'oc', 'gh'],
  accepts: (command) =>
    command.program === 'gh'
      ? hasFlag(command, '--log', '--log-failed')
      : LOGS.test(operands(command, [...DOCKER_VALUED, ...KUBECTL_VALUED]).join(' ')),
  open: () => ({ line: () => false }),
};

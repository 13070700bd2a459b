import { JobLog } from '../formats/ci/github-actions.js';
import type { Outcome, Stream } from '../formats/format.js';
import type { Plan } from './classify/classify.js';
import { Lane, type LaneContext } from './lane.js';
import { splitLane } from './prefixes.js';

/** More prefixes than this are not a runner's, but a log's own text. */
const MAX_LANES = 500;

/** Hands each line of a stream to the parser that knows it, or else to the general filter. */
export class Dispatcher {
  private readonly job = new JobLog((failed) => this.endStep(failed));
  private root: Lane;
  private readonly lanes = new Map<string, Lane>();
  private readonly looksInside: boolean;
  /** Lines of data are the answer, however alike they are. */
  private readonly isData: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly context: LaneContext,
    private readonly stream: Stream,
  ) {
    this.root = this.openRoot();
    this.isData = plan.kind === 'data';
    this.looksInside = plan.candidates.length > 0;
  }

  /** `shown` is what to print if the line stays, where that is not `text`. Returns whether it stays as it is. */
  line(text: string, shown?: string): boolean {
    const framed = this.looksInside ? this.job.read(text) : undefined;
    if (framed?.role === 'noise') return false;
    const body = framed?.text ?? text;
    const { root } = this;
    let inner: Lane | undefined;
    if (framed?.role !== 'script') {
      if (root.offer(body)) return false;
      const prefix = this.looksInside ? splitLane(body) : undefined;
      inner = prefix && this.laneOf(prefix.label);
      if (prefix && inner?.offer(prefix.rest)) return false;
      if (inner?.isRead && prefix?.rest.trim() === '') return false;
      if (root.offerLeftover(body)) return false;
    }
    this.context.collector.lines[this.stream].add({
      text: framed?.shown ?? shown ?? text,
      number: this.context.position.line,
      // A line that names its own lane needs no heading.
      scope: inner?.isRead && !root.scope ? undefined : root.scope,
      step: this.job.step,
      when: undefined,
      kind: framed?.role === 'script' ? 'script' : this.isData ? 'known' : 'unknown',
    });
    return framed === undefined || framed.shown === text;
  }

  end(outcome: Outcome): void {
    const own = this.job.step?.state === 'failed' ? 'failure' : outcome;
    for (const lane of [...this.lanes.values(), this.root]) lane.end(own);
  }

  /** Whatever ran in one step of a CI job is over when the next begins. */
  private endStep(failed: boolean): void {
    this.end(failed || !this.job.step ? 'failure' : 'success');
    this.lanes.clear();
    this.root = this.openRoot();
    this.context.used.add('github-actions');
  }

  private openRoot(): Lane {
    const root = new Lane(this.context, this.stream, this.job, '');
    for (const { format, command } of this.plan.matches) root.start(format, command);
    return root;
  }

  private laneOf(label: string): Lane {
    const key = this.lanes.has(label) || this.lanes.size < MAX_LANES ? label : '';
    let lane = this.lanes.get(key);
    if (!lane) {
      lane = new Lane(this.context, this.stream, this.job, key, this.root);
      this.lanes.set(key, lane);
    }
    return lane;
  }
}

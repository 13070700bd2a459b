import type { Outcome, Stream } from '../formats/format.js';
import type { Plan } from './classify/classify.js';
import { Lane, type LaneContext } from './lane.js';
import { splitLane, splitStamp } from './prefixes.js';

/** More prefixes than this are not a runner's, but a log's own text. */
const MAX_LANES = 500;

/** Hands each line of a stream to the parser that knows it, or else to the general filter. */
export class Dispatcher {
  private readonly root: Lane;
  private readonly lanes = new Map<string, Lane>();
  private readonly looksInside: boolean;
  /** Lines of data are the answer, however alike they are. */
  private readonly isData: boolean;

  constructor(
    plan: Plan,
    private readonly context: LaneContext,
    private readonly stream: Stream,
  ) {
    this.root = new Lane(context, stream, '');
    for (const { format, command } of plan.matches) this.root.start(format, command);
    this.isData = plan.kind === 'data';
    this.looksInside = plan.candidates.length > 0;
  }

  /** `shown` is what to print if the line stays, where that is not `text`. Returns whether it stays as it is. */
  line(text: string, shown?: string): boolean {
    const stamp = this.looksInside ? splitStamp(text) : undefined;
    const body = stamp?.rest ?? text;
    const outer = stamp?.label ? this.laneOf(stamp.label) : this.root;
    if (outer.offer(body)) return false;
    const prefix = this.looksInside ? splitLane(body) : undefined;
    const inner = prefix && this.laneOf(prefix.label, outer);
    if (prefix && inner?.offer(prefix.rest)) return false;
    if (inner?.isRead && prefix?.rest.trim() === '') return false;
    if (outer.offerLeftover(body)) return false;
    this.context.collector.lines[this.stream].add({
      text: stamp ? body : (shown ?? text),
      number: this.context.position.line,
      // A line that names its own lane needs no heading.
      scope: inner?.isRead && !outer.scope ? undefined : outer.scope,
      when: undefined,
      known: this.isData,
    });
    return !stamp;
  }

  end(outcome: Outcome): void {
    for (const lane of [...this.lanes.values(), this.root]) lane.end(outcome);
  }

  private laneOf(label: string, parent?: Lane): Lane {
    const key = this.lanes.has(label) || this.lanes.size < MAX_LANES ? label : '';
    let lane = this.lanes.get(key);
    if (!lane) {
      lane = new Lane(this.context, this.stream, key, parent);
      this.lanes.set(key, lane);
    }
    return lane;
  }
}

import type { Batch, Job, Outcome } from "./batch.ts";
import { Throttle } from "./throttle.ts";

const HAND_IN_CHARACTERS = 8_000_000;
/** The bytes of files in flight. Each is in memory several times over while it is read and sent. */
const FILE_LOAD = 12_000_000;
/** Beside a call this long, a wait for the database is nothing. */
const SLOW_MS = 2000;
/** Answers this quick come before a batch does. A crash charges all that is held, but few paid providers are so quick. */
const FAST_MS = 100;
/** A slow lane holds one job ready for this many slots, as `claim_jobs` does. */
const SLOTS_PER_READY_JOB = 8;

interface Lane {
  slots: number;
  waiting: Array<{ job: Job; batch: Batch }>;
  running: Set<Job>;
  throttle: Throttle;
  openedAt: number;
  /** The last batch gave it no job to hold ready. */
  isUnderfed?: boolean;
  /** A moving mean, once a call has ended. */
  callMs?: number;
  /** The same of its answers alone, since a refusal comes at once from anywhere. One quick answer does not make it fast. */
  answerMs: number;
}

function isFast({ answerMs }: Lane): boolean {
  return answerMs < FAST_MS;
}

/** The jobs that it holds beyond those that its slots take. */
function spareJobs({ waiting, running, slots }: Lane): number {
  return Math.min(waiting.length, waiting.length + running.size - slots);
}

/** Holds a worker's leased jobs, runs them within each connection's slots, and collects their outcomes. */
export class Pool {
  readonly #lanes = new Map<string, Lane>();
  #outcomes: Outcome[] = [];
  #startsUntil = 0;
  #fileLoad = 0;

  constructor(
    private readonly perform: (job: Job, batch: Batch) => Promise<Outcome>,
    private readonly onOutcome: () => void,
    private readonly onGivenBack: (job: Job) => void,
  ) {}

  /** The leases of the jobs that wait, run, or have an outcome still to hand in. */
  get held(): string[] {
    const jobs = [...this.#lanes.values()].flatMap(({ waiting, running }) => [
      ...waiting.map(({ job }) => job),
      ...running,
    ]);
    return [...jobs, ...this.#outcomes].map(({ lease_id }) => lease_id);
  }

  get isEmpty(): boolean {
    return this.held.length === 0;
  }

  /** Handing in now would keep a slot from idling. */
  get isRunningLow(): boolean {
    const isLow = (lane: Lane): boolean =>
      lane.slots > 0 && spareJobs(lane) <= (isFast(lane) ? this.#outcomes.length : 0) + lane.slots / 2;
    return this.#outcomes.length > 0 && [...this.#lanes.values()].some(isLow);
  }

  get fastLanes(): string[] {
    return [...this.#lanes].filter(([, lane]) => isFast(lane)).map(([connection]) => connection);
  }

  /** The queue had too little for the slots, so handing in at once would feed none, and calls are still to end. */
  get isTrailingOff(): boolean {
    const lanes = [...this.#lanes.values()];
    return lanes.every(({ isUnderfed }) => isUnderfed) && lanes.some(({ running }) => running.size > 0);
  }

  /** As many as one request can carry, so that one user's huge answers cannot fail everyone's hand-in. */
  takeOutcomes(most: number): Outcome[] {
    let size = 0;
    const tooMany = this.#outcomes.findIndex(
      (outcome) => (size += JSON.stringify(outcome).length) > HAND_IN_CHARACTERS,
    );
    return this.#outcomes.splice(0, Math.min(most, tooMany === -1 ? Infinity : Math.max(1, tooMany)));
  }

  keepOutcomes(outcomes: Outcome[]): void {
    this.#outcomes = [...outcomes, ...this.#outcomes];
  }

  /** No call starts after `startsUntil`, when its lease may have ended or its invocation has too little time. */
  accept(batch: Batch, startsUntil: number): void {
    this.#startsUntil = startsUntil;
    for (const job of batch.jobs) this.#lane(job.connection).waiting.push({ job, batch });
    const [leases, runs] = [new Set(batch.leases), new Set(batch.running_runs)];
    this.giveBack((job) => !leases.has(job.lease_id) || !runs.has(job.run_id));
    for (const [connection, lane] of this.#lanes) {
      lane.slots = batch.slots[connection] ?? 0;
      lane.isUnderfed = spareJobs(lane) <= 0;
      // Here the database is what the run waits for, so its next batch leaves first.
      if (isFast(lane) && this.#outcomes.length > 0) setTimeout(() => this.#fill(lane), 1);
      else this.#fill(lane);
    }
  }

  /** Returns waiting jobs to the queue, free of charge. */
  giveBack(isUnwanted: (job: Job) => boolean): void {
    for (const lane of this.#lanes.values()) {
      for (const { job } of lane.waiting) {
        if (!isUnwanted(job)) continue;
        this.#outcomes.push({ lease_id: job.lease_id, kind: "returned" });
        this.onGivenBack(job);
      }
      lane.waiting = lane.waiting.filter(({ job }) => !isUnwanted(job));
    }
  }

  /** A crash charges whatever is held as if it had been sent, so slow lanes give back what they can spare. Names them. */
  trimSlowLanes(): string[] {
    const slow = [...this.#lanes].filter(
      ([, { callMs, openedAt }]) => (callMs ?? Date.now() - openedAt) > SLOW_MS,
    );
    for (const [, { waiting, running, slots }] of slow) {
      const kept = Math.max(0, slots + Math.ceil(slots / SLOTS_PER_READY_JOB) - running.size);
      const spare = new Set(waiting.slice(kept).map(({ job }) => job));
      this.giveBack((job) => spare.has(job));
    }
    return slow.map(([connection]) => connection);
  }

  #lane(connection: string): Lane {
    const lane = this.#lanes.get(connection) ?? {
      slots: 0,
      waiting: [],
      running: new Set(),
      throttle: new Throttle(),
      openedAt: Date.now(),
      answerMs: 2 * FAST_MS,
    };
    this.#lanes.set(connection, lane);
    return lane;
  }

  #fill(lane: Lane): void {
    const now = Date.now();
    while (now < this.#startsUntil && lane.running.size < lane.throttle.allowed(lane.slots, now)) {
      const next = this.#takeNext(lane);
      if (!next) return;
      this.#fileLoad += next.job.file_load;
      lane.running.add(next.job);
      void this.perform(next.job, next.batch).then((outcome) => {
        const tookMs = Date.now() - now;
        lane.callMs = 0.9 * (lane.callMs ?? tookMs) + 0.1 * tookMs;
        if (outcome.kind === "finished") lane.answerMs = 0.9 * lane.answerMs + 0.1 * tookMs;
        this.#finish(lane, next.job, outcome);
      });
    }
  }

  /** Jobs with files keep their order, so that a large one is not passed over for ever. Others need not wait for them. */
  #takeNext({ waiting }: Lane): Lane["waiting"][number] | undefined {
    const load = waiting[0]?.job.file_load ?? 0;
    if (load === 0 || this.#fileLoad === 0 || this.#fileLoad + load <= FILE_LOAD) return waiting.shift();
    const index = waiting.findIndex(({ job }) => job.file_load === 0);
    return index === -1 ? undefined : waiting.splice(index, 1)[0];
  }

  #finish(lane: Lane, job: Job, outcome: Outcome): void {
    if (outcome.kind === "retry" && outcome.throttled)
      lane.throttle.refused(lane.running.size, outcome.delay_ms, Date.now());
    if (outcome.usage) lane.throttle.succeeded();
    lane.running.delete(job);
    this.#fileLoad -= job.file_load;
    this.#outcomes.push(outcome);
    if (outcome.kind === "pause") this.giveBack(({ run_id }) => run_id === job.run_id);
    // The room for files is shared, so the other lanes get the first chance at it.
    if (job.file_load > 0) for (const other of this.#lanes.values()) if (other !== lane) this.#fill(other);
    this.#fill(lane);
    this.onOutcome();
  }
}

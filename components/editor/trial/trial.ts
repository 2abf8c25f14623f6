// The test of one open workflow. It runs in the browser, and follows the draft as it is edited.
import { createStore } from 'zustand'
import type { Problem } from '@/lib/checks'
import type { Person } from '@/lib/nodes/kind'
import { fetchPlan, fetchRecording, fetchScenario } from '@/lib/queries/trials'
import type { RequestLabel } from '@/lib/server/services/trials/views'
import { obstaclesTo, pinsOf, type Stage, stageDraft } from '@/lib/trial/draft-plan'
import { type CallNeed, type Need, type Response, type Waiting, withReply, withResult } from '@/lib/trial/needs'
import { type RecordedResult, type Recording, withRecord } from '@/lib/trial/recording'
import { type Manner, type Rehearsal, rehearse } from '@/lib/trial/rehearse'
import { followRenames, knownNodesOf } from '@/lib/trial/renames'
import type { JsonObject } from '@/lib/value'
import type { Pin, WorkflowFile } from '@/lib/workflow/file'
import type { EditorSession } from '../state/session'
import { BrowserWorld, type CallPermit } from './browser-world'
import { behavesAlike } from './changes'

/** Where the data came from, if the author did not type it. The draft's pins do not apply to such a test. */
export interface Source {
  request: RequestLabel | null
  scenario?: { id: string; name: string }
}

export interface Solo {
  only: NonNullable<Manner['only']>
  run: Rehearsal
}

export interface TrialState {
  isOpen: boolean
  /** Whether it has been given its input. */
  isStarted: boolean
  /** What the author has supplied so far. Runs of single steps share it. */
  recording: Recording
  source: Source | null
  /** Of the whole draft. */
  run: Rehearsal | null
  /** By node: runs of single steps. */
  solos: ReadonlyMap<string, Solo>
  /** The step that was picked, among several visits to its node. */
  chosenKey: string | null
  obstacles: Problem[]
  isRunning: boolean
  failure: string | null
}

const RERUN_DELAY_MS = 300

export class Trial {
  readonly store
  readonly #world = new BrowserWorld()
  #latestRun = new AbortController()
  #testedFile: WorkflowFile
  #rerunTimer: ReturnType<typeof setTimeout> | undefined

  constructor(
    readonly session: EditorSession,
    readonly viewer: Person,
  ) {
    this.#testedFile = session.file
    this.store = createStore<TrialState>(() => ({ isOpen: false, ...this.#fresh() }))
    session.store.subscribe((state, before) => {
      if (state.catalog !== before.catalog || state.report !== before.report)
        this.#follow(state.catalog !== before.catalog)
    })
  }

  get state(): TrialState {
    return this.store.getState()
  }

  open(): void {
    const { problems } = this.session.store.getState().report
    this.store.setState({ isOpen: true, obstacles: obstaclesTo(this.session.file, problems) })
  }

  /** Takes the test off the graph, and keeps its input for the next. */
  close(): void {
    const { recording, source } = this.state
    const kept = source ? {} : { input: recording.input, facts: recording.facts }
    this.#reset({ isOpen: false, recording: { ...this.#fresh().recording, ...kept } })
  }

  toggle(): void {
    if (this.state.isOpen) this.close()
    else this.open()
  }

  /** Back to the form. */
  editInput(): void {
    this.#latestRun.abort()
    this.store.setState({ isStarted: false, run: null, isRunning: false })
  }

  start(input: JsonObject, requester: Person): Promise<void> {
    const { recording, source } = this.state
    // A loaded test keeps its results, so that one field can be changed to see what follows.
    const base = source ? recording : this.#fresh().recording
    const facts = { ...base.facts, requester }
    this.#reset({ isOpen: true, isStarted: true, source, recording: { ...base, facts, input } })
    return this.#run()
  }

  /** The same input, with every answer and reply forgotten. */
  restart(): Promise<void> {
    const { recording, source } = this.state
    this.#reset({ isOpen: true, isStarted: true, source, recording: { ...recording, steps: {} } })
    return this.#run()
  }

  async loadRequest(id: string): Promise<void> {
    const { recording, request } = await fetchRecording(id)
    this.#reset({ isOpen: true, isStarted: true, recording, source: { request } })
    void this.#run()
  }

  async loadScenario(id: string): Promise<void> {
    const { recording, request, name } = await fetchScenario(this.session.file.key, id)
    this.#reset({ isOpen: true, isStarted: true, recording, source: { request, scenario: { id, name } } })
    void this.#run()
  }

  /** Back to an empty form, and to the draft's own pins. */
  unload(): void {
    this.#reset({ isOpen: true })
  }

  rerun(): Promise<void> {
    return this.#run()
  }

  runStep(only: Solo['only']): Promise<void> {
    return this.#run({ only })
  }

  reply(need: Need & Waiting, response: Response, run: Rehearsal): Promise<void> {
    return this.#supply((recording) => withReply(recording, need, response, run.now))
  }

  giveResult({ step, question }: Need & CallNeed, result: RecordedResult): Promise<void> {
    return this.#supply((recording) => withResult(recording, step.key, question, result))
  }

  /** Makes the call for real. With `forAllVisits`, also those that its node comes to later in this run. */
  send({ step, question }: Need & CallNeed, forAllVisits: boolean): Promise<void> {
    return this.#run({
      mayCall: (errand) =>
        forAllVisits
          ? errand.step.node === step.node && errand.step.within === step.within
          : errand.step.key === step.key && errand.question === question,
    })
  }

  forget(stepKey: string): Promise<void> {
    return this.#supply((recording) => withRecord(recording, stepKey, undefined))
  }

  /** `undefined` removes the pin. */
  pin(index: number, pin: Pin | undefined): void {
    const id = this.session.file.nodes[index]?.id ?? ''
    const { recording, source } = this.state
    if (source) {
      const { [id]: _replaced, ...others } = recording.pins
      void this.#supply(() => ({ ...recording, pins: pin ? { ...others, [id]: pin } : others }))
      return
    }
    this.session.edit((file) => ({
      ...file,
      nodes: file.nodes.map((node, place) => {
        const { pin: _replaced, ...bare } = node
        return place === index ? { ...bare, ...(pin && { pin }) } : node
      }),
    }))
  }

  #fresh(): Omit<TrialState, 'isOpen'> {
    const startedAt = new Date().toISOString()
    const facts = { id: 'test', workflow: this.session.file.key, version: 0, requester: this.viewer, startedAt }
    return {
      isStarted: false,
      recording: { facts, input: {}, pins: {}, steps: {}, nodes: [] },
      source: null,
      run: null,
      solos: new Map(),
      chosenKey: null,
      obstacles: [],
      isRunning: false,
      failure: null,
    }
  }

  #reset(state: Partial<TrialState>): void {
    this.#latestRun.abort()
    this.#world.forget()
    this.store.setState({ ...this.#fresh(), ...state })
  }

  #supply(change: (recording: Recording) => Recording): Promise<void> {
    this.store.setState(({ recording }) => ({ recording: change(recording) }))
    return this.#run()
  }

  #follow(hasCatalogChanged: boolean): void {
    const { isOpen, isStarted, solos, obstacles } = this.state
    if (!isOpen && !isStarted && solos.size === 0 && obstacles.length === 0) return
    if (!hasCatalogChanged && behavesAlike(this.#testedFile, this.session.file)) return
    clearTimeout(this.#rerunTimer)
    this.#rerunTimer = setTimeout(() => this.#run(), RERUN_DELAY_MS)
  }

  /** Runs everything that is on show again, from the start. Only what `mayCall` allows leaves the server. */
  async #run({ only, mayCall }: { only?: Solo['only']; mayCall?: CallPermit } = {}): Promise<void> {
    this.#latestRun.abort()
    this.#latestRun = new AbortController()
    const { signal } = this.#latestRun
    this.session.check()
    clearTimeout(this.#rerunTimer)
    const { file } = this.session
    const { report, catalog } = this.session.store.getState()
    this.#testedFile = file
    const obstacles = obstaclesTo(file, report.problems)
    this.store.setState({ obstacles, failure: null, isRunning: obstacles.length === 0 })
    if (obstacles.length > 0) return

    const world = this.#world.during(signal, mayCall, ({ step, question }, result) =>
      this.store.setState(({ recording }) => ({ recording: withResult(recording, step.key, question, result) })),
    )
    const stage = (node?: string): Promise<Stage> => {
      const pins = this.state.source ? this.state.recording.pins : pinsOf(file)
      return stageDraft({ file, catalog, problems: report.problems, pins, loadPlan: fetchPlan, only: node })
    }
    try {
      const nodes = knownNodesOf((await stage()).plan)
      signal.throwIfAborted()
      this.store.setState(({ recording }) => ({ recording: followRenames(recording, nodes).recording }))
      const rehearseWith = async (sole?: Solo['only']): Promise<Rehearsal> =>
        rehearse(await stage(sole?.node), this.state.recording, world, { tracesData: true, only: sole })

      const run = this.state.isStarted ? await rehearseWith() : null
      const solos = new Map<string, Solo>()
      for (const sole of this.#solosToRun(run, only))
        solos.set(sole.node, { only: sole, run: await rehearseWith(sole) })
      signal.throwIfAborted()
      this.store.setState({ run, solos, isRunning: false })
    } catch (error) {
      if (!signal.aborted) this.store.setState({ isRunning: false, failure: (error as Error).message })
    }
  }

  /** A single step gives way once the whole test has reached its node, unless it has only just been asked for. */
  #solosToRun(run: Rehearsal | null, added: Solo['only'] | undefined): Solo['only'][] {
    const present = new Set(this.session.file.nodes.map(({ id }) => id))
    const reached = new Set(run?.steps.filter(({ within }) => !within).map(({ node }) => node))
    const kept = [...this.state.solos.values()]
      .map((solo) => solo.only)
      .filter(({ node }) => present.has(node) && !reached.has(node) && node !== added?.node)
    return added ? [...kept, added] : kept
  }
}

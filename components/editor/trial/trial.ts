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
import type { TracedStep } from '@/lib/trial/trace'
import type { JsonObject } from '@/lib/value'
import type { Pin, WorkflowFile } from '@/lib/workflow/file'
import type { EditorSession } from '../state/session'
import { BrowserWorld, type Permit } from './browser-world'
import { behavesAlike } from './changes'

/** Where the data came from, if the author did not type it. The draft's pins do not apply to such a test. */
interface Source {
  request: RequestLabel | null
  scenario?: { id: string; name: string }
}

export interface Solo {
  only: NonNullable<Manner['only']>
  /** Its own, so that nothing given to it counts for the whole test. */
  recording: Recording
  /** Null until it has first run. */
  run: Rehearsal | null
}

/** A node that is run by itself or, if undefined, the whole draft. */
type Subject = string | undefined

export interface TrialState {
  isOpen: boolean
  /** Whether it has been given its input. */
  isStarted: boolean
  /** What the author has supplied so far. */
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
    const { solos, recording } = this.state
    const solo = { only, recording: solos.get(only.node)?.recording ?? { ...recording, steps: {} }, run: null }
    this.store.setState({ solos: new Map(solos).set(only.node, solo) })
    return this.#run()
  }

  reply(run: Rehearsal, need: Need & Waiting, response: Response): Promise<void> {
    return this.#supply(run, (recording) => withReply(recording, need, response, run.now))
  }

  giveResult(run: Rehearsal, { step, question }: Need & CallNeed, result: RecordedResult): Promise<void> {
    return this.#supply(run, (recording) => withResult(recording, step.key, question, result))
  }

  /** Makes the call for real. With `forAllVisits`, also those of its node in this run that have never been made. */
  send(run: Rehearsal, { step, question }: Need & CallNeed, forAllVisits: boolean): Promise<void> {
    const subject = this.#subjectOf(run)
    const made = this.#recordingOf(subject).steps
    const isSibling = ({ node, within, key }: TracedStep): boolean =>
      node === step.node && within === step.within && !made[key]?.result
    const permit: Permit = {
      covers: (errand) =>
        errand.step.key === step.key ? errand.question === question : forAllVisits && isSibling(errand.step),
      onSent: (errand, result) =>
        this.#record(subject, (recording) => withResult(recording, errand.step.key, errand.question, result)),
    }
    return this.#run({ subject, permit })
  }

  forget(run: Rehearsal, stepKey: string): Promise<void> {
    return this.#supply(run, (recording) => withRecord(recording, stepKey, undefined))
  }

  /** `undefined` removes the pin. */
  pin(index: number, pin: Pin | undefined): void {
    const id = this.session.file.nodes[index]?.id ?? ''
    const { recording, source } = this.state
    if (source) {
      const { [id]: _replaced, ...others } = recording.pins
      this.#record(undefined, () => ({ ...recording, pins: pin ? { ...others, [id]: pin } : others }))
      void this.#run()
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

  #subjectOf(run: Rehearsal): Subject {
    return [...this.state.solos.values()].find((solo) => solo.run === run)?.only.node
  }

  #recordingOf(subject: Subject): Recording {
    return (subject === undefined ? undefined : this.state.solos.get(subject)?.recording) ?? this.state.recording
  }

  #record(subject: Subject, change: (recording: Recording) => Recording): void {
    const { recording, solos } = this.state
    const solo = subject === undefined ? undefined : solos.get(subject)
    if (subject === undefined) this.store.setState({ recording: change(recording) })
    else if (solo)
      this.store.setState({ solos: new Map(solos).set(subject, { ...solo, recording: change(solo.recording) }) })
  }

  #supply(run: Rehearsal, change: (recording: Recording) => Recording): Promise<void> {
    this.#record(this.#subjectOf(run), change)
    return this.#run()
  }

  #follow(hasCatalogChanged: boolean): void {
    const { isOpen, isStarted, solos, obstacles } = this.state
    if (!isOpen && !isStarted && solos.size === 0 && obstacles.length === 0) return
    if (!hasCatalogChanged && behavesAlike(this.#testedFile, this.session.file)) return
    clearTimeout(this.#rerunTimer)
    this.#rerunTimer = setTimeout(() => this.#run(), RERUN_DELAY_MS)
  }

  /** Runs everything that is on show again, from the start. Only what `sending` permits leaves the server. */
  async #run(sending?: { subject: Subject; permit: Permit }): Promise<void> {
    this.#latestRun.abort()
    this.#latestRun = new AbortController()
    const { signal } = this.#latestRun
    const { operations } = this.session
    while (!operations.covers(this.session.file)) await operations.complete(this.session.file)
    if (signal.aborted) return
    this.session.check()
    clearTimeout(this.#rerunTimer)
    const { file } = this.session
    const { report, catalog } = this.session.store.getState()
    this.#testedFile = file
    const obstacles = obstaclesTo(file, report.problems)
    this.store.setState({ obstacles, failure: null, isRunning: obstacles.length === 0 })
    if (obstacles.length > 0) return

    const stage = (only: Subject): Promise<Stage> => {
      const pins = this.state.source ? this.state.recording.pins : pinsOf(file)
      return stageDraft({ file, catalog, problems: report.problems, pins, loadPlan: fetchPlan, only })
    }
    const rehearseOnly = async (only?: Solo['only']): Promise<Rehearsal> => {
      const world = this.#world.during(signal, sending?.subject === only?.node ? sending?.permit : undefined)
      return rehearse(await stage(only?.node), this.#recordingOf(only?.node), world, { tracesData: true, only })
    }
    try {
      await this.#world.whenNothingIsUnderWay()
      const nodes = knownNodesOf((await stage(undefined)).plan)
      signal.throwIfAborted()
      this.#record(undefined, (recording) => followRenames(recording, nodes))

      const run = this.state.isStarted ? await rehearseOnly() : null
      const solos = new Map<string, Solo>()
      for (const { only } of this.#solosBeside(run)) {
        solos.set(only.node, { only, run: await rehearseOnly(only), recording: this.#recordingOf(only.node) })
      }
      signal.throwIfAborted()
      this.store.setState({ run, solos, isRunning: false })
    } catch (error) {
      if (!signal.aborted) this.store.setState({ isRunning: false, failure: (error as Error).message })
    }
  }

  /** A single step gives way when the whole test newly reaches its node. */
  #solosBeside(run: Rehearsal | null): Solo[] {
    const present = new Set(this.session.file.nodes.map(({ id }) => id))
    const reaches = (whole: Rehearsal | null, id: string): boolean =>
      whole?.steps.some(({ node, within }) => node === id && !within) ?? false
    const isOvertaken = (id: string): boolean => reaches(run, id) && !reaches(this.state.run, id)
    return [...this.state.solos.values()].filter(({ only: { node } }) => present.has(node) && !isOvertaken(node))
  }
}

import { createStore } from 'zustand'
import { hasCode } from '@/lib/queries/client'
import type { WorkflowFile } from '@/lib/workflow/file'

export interface SaveState {
  /** `retrying` passes by itself, `refused` with the next edit, and `conflict` once the author has chosen. */
  status: 'saved' | 'saving' | 'retrying' | 'refused' | 'conflict'
  /** Why it is not saved. */
  reason?: string
}

type Send = (file: WorkflowFile, revision: number) => Promise<{ revision: number }>

const QUIET_MS = 600
const LONGEST_WAIT_MS = 4000
const RETRY_MS = 2000
const MAY_PASS = ['unreachable', 'unavailable', 'internal_error', 'unauthenticated']

/** Brings one draft's edits to the server, one save at a time. */
export class Autosave {
  readonly state = createStore<SaveState>(() => ({ status: 'saved' }))
  #revision: number
  #latest: WorkflowFile
  #saved: WorkflowFile | undefined
  /** Sent with no answer yet. It may have landed, so it is sent again before anything newer, which would look stale. */
  #unanswered: WorkflowFile | undefined
  #running: Promise<void> | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #dueBy: number | undefined

  constructor(
    private readonly send: Send,
    file: WorkflowFile,
    revision: number,
  ) {
    this.#latest = file
    this.#saved = file
    this.#revision = revision
  }

  /** The server's revision that the edits build on. */
  get revision(): number {
    return this.#revision
  }

  get isSaved(): boolean {
    return this.state.getState().status === 'saved'
  }

  change(file: WorkflowFile): void {
    if (file === this.#latest) return
    this.#latest = file
    const { status } = this.state.getState()
    if (status === 'conflict' || status === 'retrying') return
    this.#report('saving')
    this.#dueBy ??= Date.now() + LONGEST_WAIT_MS
    this.#schedule(Math.min(QUIET_MS, this.#dueBy - Date.now()))
  }

  /** Saves now. It never rejects: `state` says how it went. */
  flush(): Promise<void> {
    if (this.state.getState().status === 'conflict') return Promise.resolve()
    clearTimeout(this.#timer)
    this.#dueBy = undefined
    this.#running ??= this.#saveAll().finally(() => {
      this.#running = undefined
    })
    return this.#running
  }

  /** Takes the server's draft as the one that is open. */
  adopt(file: WorkflowFile, revision: number): void {
    this.#latest = file
    this.#saved = file
    this.#revision = revision
    this.#report('saved')
  }

  /** Saves the open draft over the server's `revision`. */
  overwrite(revision: number): Promise<void> {
    this.#revision = revision
    this.#saved = undefined
    this.#report('saving')
    return this.flush()
  }

  async #saveAll(): Promise<void> {
    try {
      while (this.#unanswered || this.#latest !== this.#saved) {
        this.#unanswered ??= this.#latest
        this.#revision = (await this.send(this.#unanswered, this.#revision)).revision
        this.#saved = this.#unanswered
        this.#unanswered = undefined
      }
      this.#report('saved')
    } catch (error) {
      this.#fail(error as Error)
    }
  }

  #fail(error: Error): void {
    if (MAY_PASS.some((code) => hasCode(error, code))) {
      this.#report('retrying', error.message)
      this.#schedule(RETRY_MS)
      return
    }
    const isOutdated = this.#unanswered !== this.#latest
    this.#unanswered = undefined
    this.#report(hasCode(error, 'stale_draft') ? 'conflict' : 'refused', error.message)
    if (isOutdated) this.#schedule(QUIET_MS)
  }

  #schedule(delayMs: number): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.flush(), delayMs)
  }

  #report(status: SaveState['status'], reason?: string): void {
    this.state.setState({ status, reason })
  }
}

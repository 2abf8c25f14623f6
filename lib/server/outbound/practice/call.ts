import type { Json, JsonObject } from '../../../value'

/** All that the practice service knows of the installation. It opens no connection of its own. */
export interface PracticeHost {
  /** Counts a call under its idempotency key, together with all other processes. The first gives 1. */
  countCall(key: string): Promise<number>
  /** Undefined unless this installation handed the URL out. */
  findCallback(url: string): OwnCallback | undefined
}

interface OwnCallback {
  report(progress: JsonObject): Promise<void>
  answer(body: Json): Promise<void>
}

interface PracticeCall {
  /** The same on every attempt of a step. */
  key: string
  /** What `*` stands for in the route. */
  id: string
  query: URLSearchParams
  body: JsonObject
  host: PracticeHost
  /** Fires when the caller has gone. */
  hungUp: AbortSignal
  /** Runs the task after a while, unless the service has closed. Gives false if too many wait already. */
  later(ms: number, task: () => Promise<void>): boolean
}

export const NO_REPLY = Symbol('no reply')

export type Answer = [status: number, body: Json] | typeof NO_REPLY

export type Handler = (call: PracticeCall) => Answer | Promise<Answer>

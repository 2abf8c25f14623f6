import { limits } from '../limits'

/** Undo and redo over documents that are never changed in place. */
export interface History<Document> {
  past: Document[]
  present: Document
  future: Document[]
  /** The burst that the present belongs to. */
  burst?: Burst
}

/** Edits on one topic that follow each other closely, such as typing in a field, are one step. */
export interface Burst {
  topic: string
  at: number
}

const BURST_PAUSE_MS = 1200

export function startHistory<Document>(present: Document): History<Document> {
  return { past: [], present, future: [] }
}

export function record<Document>(history: History<Document>, present: Document, burst?: Burst): History<Document> {
  const continues = burst && history.burst?.topic === burst.topic && burst.at - history.burst.at < BURST_PAUSE_MS
  const past = continues ? history.past : [...history.past, history.present].slice(-limits.undoSteps)
  return { past, present, future: [], burst }
}

export function undo<Document>(history: History<Document>): History<Document> {
  const { past, present, future } = history
  const previous = past.at(-1)
  return previous === undefined ? history : { past: past.slice(0, -1), present: previous, future: [present, ...future] }
}

export function redo<Document>(history: History<Document>): History<Document> {
  const [next, ...future] = history.future
  return next === undefined ? history : { past: [...history.past, history.present], present: next, future }
}

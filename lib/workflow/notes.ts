// Notes on the canvas. They are no nodes: nothing connects to them, and no check reads them.
import type { CanvasNote, WorkflowFile, WorkflowNode } from './file'
import { nodeKeys } from './keys'
import { isContainer } from './nesting'
import { boxesOf, firstFree } from './placement'
import { type Box, CARD, contains, gapBetween, middleOf, type Point, type Size } from './shape'

export const NOTE: Size = { width: 240, height: 120 }
export const SMALLEST_NOTE: Size = { width: 120, height: 56 }
/** No node's key has a colon. */
const KEY_PREFIX = 'note:'

export function noteKeys({ notes = [] }: Pick<WorkflowFile, 'notes'>): string[] {
  return nodeKeys(notes).map((key) => KEY_PREFIX + key)
}

export function isNoteKey(key: string): boolean {
  return key.startsWith(KEY_PREFIX)
}

export function boxOfNote({ position, size = NOTE }: CanvasNote): Box {
  return { ...position, ...size }
}

export function notesOf(file: WorkflowFile, keys: readonly string[] = []): CanvasNote[] {
  const wanted = new Set(keys)
  return noteKeys(file).flatMap((key, index) => (wanted.has(key) ? (file.notes?.[index] ?? []) : []))
}

/** A file without notes does not list them. */
export function withNotes(file: WorkflowFile, notes: CanvasNote[]): WorkflowFile {
  const { notes: old = [], ...rest } = file
  if (notes.length === old.length && notes.every((note, index) => note === old[index])) return file
  return notes.length > 0 ? { ...rest, notes } : rest
}

export function updateNote(file: WorkflowFile, key: string, change: Partial<CanvasNote>): WorkflowFile {
  const changed = noteKeys(file).indexOf(key)
  return withNotes(file, file.notes?.map((note, index) => (index === changed ? { ...note, ...change } : note)) ?? [])
}

export function removeNotes(file: WorkflowFile, keys: readonly string[] = []): WorkflowFile {
  const removed = new Set(notesOf(file, keys))
  return withNotes(file, file.notes?.filter((note) => !removed.has(note)) ?? [])
}

export function moveNotes(file: WorkflowFile, byKey: ReadonlyMap<string, Point>): WorkflowFile {
  const keys = noteKeys(file)
  return withNotes(file, file.notes?.map((note, index) => movedTo(note, byKey.get(keys[index] as string))) ?? [])
}

function movedTo(note: CanvasNote, position = note.position): CanvasNote {
  const { x, y } = position
  return x === note.position.x && y === note.position.y ? note : { ...note, position: { x, y } }
}

/** Follows an edit that left every node at its index. Each note goes along with the node that it was nearest to. */
export function withNotesFollowing(before: WorkflowFile, after: WorkflowFile): WorkflowFile {
  if (!after.notes || before.nodes.length === 0) return after
  const [from, to] = [cardsOf(before), cardsOf(after)]
  const taken = [...to]
  const notes = after.notes.map((note) => {
    const box = boxOfNote(note)
    const gaps = from.map((card) => gapBetween(card, box))
    const nearest = gaps.indexOf(Math.min(...gaps))
    const [old, moved] = [from[nearest] as Box, to[nearest] as Box]
    const wanted = { ...box, x: box.x + moved.x - old.x, y: box.y + moved.y - old.y }
    // One that lay behind nodes was put there on purpose.
    const staysClear = gaps[nearest] !== 0 && taken.some((other) => gapBetween(other, wanted) === 0)
    const corner = staysClear ? firstFree(taken, wanted) : wanted
    if (gaps[nearest] !== 0) taken.push({ ...box, ...corner })
    return movedTo(note, corner)
  })
  return withNotes(after, notes)
}

/** Of a container only the header counts, since a note may lie on its ground. */
export function cardsOf(file: WorkflowFile): Box[] {
  const boxes = boxesOf(file)
  return file.nodes.map((node, index) => {
    const box = boxes[index] as Box
    return isContainer(node) ? { ...box, height: CARD.height } : box
  })
}

/** Adds to the new corners of some nodes those of the notes that lie on their frames. */
export function withNotesCarried(file: WorkflowFile, byKey: ReadonlyMap<string, Point>): ReadonlyMap<string, Point> {
  if (!file.notes) return byKey
  const boxes = boxesOf(file)
  const frames = nodeKeys(file.nodes).flatMap((key, index) => {
    const to = byKey.get(key)
    return to && isContainer(file.nodes[index] as WorkflowNode) ? { from: boxes[index] as Box, to } : []
  })
  const carried = noteKeys(file).flatMap((key, index) => {
    const box = boxOfNote(file.notes?.[index] as CanvasNote)
    const frame = frames.find(({ from }) => contains(from, middleOf(box)))
    return frame ? [[key, { x: box.x + frame.to.x - frame.from.x, y: box.y + frame.to.y - frame.from.y }] as const] : []
  })
  return new Map([...carried, ...byKey])
}

import { limits } from '../../limits'
import { formatBytes, writeJson } from '../../value'
import { moveInto } from '../container-edits'
import { refuseMove, refuseNotes } from '../edit-rules'
import { type Parts, withPositions } from '../edits'
import { blankWorkflow, nameOf, type WorkflowFile } from '../file'
import { nodeKeys } from '../keys'
import { shifted } from '../moves'
import { type Level, Nesting } from '../nesting'
import { boxOfNote, noteKeys, withNotes } from '../notes'
import { boxesOf, clearOf } from '../placement'
import { type Box, boundsOf, type Point, snap } from '../shape'
import { type Fragment, isTooLarge, type Refusal, selfContained, variablesOf } from './fragment'
import { withNewIds } from './new-ids'

export interface Pasted {
  file: WorkflowFile
  /** What was added, to be selected. */
  parts: Parts
  /** What the author should know of it. */
  remarks: string[]
}

const MOST_NAMED = 3

/** Adds a fragment with its middle at `at`, or beside what is in the way there, in the container `level`. */
export function paste(file: WorkflowFile, fragment: Fragment, at: Point, level: Level): Pasted | Refusal {
  const trigger = file.nodes.find(({ kind }) => kind === 'trigger')
  const kept = trigger ? undefined : fragment.nodes.find(({ kind }) => kind === 'trigger')
  const nodes = fragment.nodes.filter((node) => node.kind !== 'trigger' || node === kept)
  const part = selfContained({ ...fragment, nodes })
  const isTriggerLeftOut = nodes.length < fragment.nodes.length
  if (nodes.length + (part.notes?.length ?? 0) === 0) {
    return { refusal: isTriggerLeftOut ? 'A workflow has only one Trigger.' : 'There is nothing to paste.' }
  }
  const crowded = refuseCounts(file, part)
  if (crowded) return { refusal: crowded }

  // What read the Trigger that is left out reads this workflow's own.
  const standIns = fragment.nodes.flatMap(({ id, kind }) =>
    trigger && kind === 'trigger' ? [[id, trigger.id] as const] : [],
  )
  const { unsure, ...renewed } = withNewIds(file, part, new Map(standIns))
  const copy = withPositions({ ...blankWorkflow(file.key, file.name), ...renewed })
  const newVariables = Object.entries(variablesOf(nodes, part.vars)).filter(([name]) => !Object.hasOwn(file.vars, name))
  const added = {
    ...file,
    vars: newVariables.length > 0 ? { ...file.vars, ...Object.fromEntries(newVariables) } : file.vars,
    nodes: [...file.nodes, ...copy.nodes],
    edges: [...file.edges, ...copy.edges],
  }
  const roots = new Nesting(copy.nodes).membersOf(undefined).map((index) => file.nodes.length + index)
  const misplaced = roots.length > 0 ? refuseMove(added, roots, level) : undefined
  if (misplaced) return { refusal: misplaced }

  const pasted = landed(file, added, copy, { roots, at, level })
  const tooMany = refuseCounts(pasted, { nodes: [], edges: [] })
  if (tooMany) return { refusal: tooMany }
  if (isTooLarge(writeJson(pasted)))
    return { refusal: `The draft would be larger than ${formatBytes(limits.workflowFileBytes)}.` }

  const keys = nodeKeys(pasted.nodes)
  const names = newVariables.map(([name]) => name)
  return {
    file: pasted,
    parts: {
      nodes: roots.map((index) => keys[index] as string),
      edges: [],
      notes: noteKeys(pasted).slice(file.notes?.length ?? 0),
    },
    remarks: [
      ...(isTriggerLeftOut ? ['The Trigger was left out, since a workflow has only one.'] : []),
      ...(names.length > 0 ? [`Added the ${names.length === 1 ? 'variable' : 'variables'} ${names.join(', ')}.`] : []),
      ...unsure
        .slice(0, MOST_NAMED)
        .map((node) => `Check "${nameOf(node)}": it may still read the nodes that were copied, not their copies.`),
    ],
  }
}

function refuseCounts(file: WorkflowFile, part: Pick<Fragment, 'nodes' | 'edges' | 'notes'>): string | undefined {
  if (file.nodes.length + part.nodes.length > limits.nodesPerWorkflow)
    return `A workflow has at most ${limits.nodesPerWorkflow} nodes.`
  if (file.edges.length + part.edges.length > limits.edgesPerWorkflow)
    return `A workflow has at most ${limits.edgesPerWorkflow} edges.`
  return refuseNotes(file, part.notes?.length ?? 0)
}

interface Landing {
  /** The indexes of the copy's outermost nodes in the file that it was added to. */
  roots: number[]
  at: Point
  level: Level
}

/** Takes the copy from where it stood in its own workflow to its place in this one. */
function landed(
  file: WorkflowFile,
  added: WorkflowFile,
  copy: WorkflowFile,
  { roots, at, level }: Landing,
): WorkflowFile {
  const notes = copy.notes ?? []
  const bounds = boundsOf([...boxesOf(copy), ...notes.map(boxOfNote)])
  const wanted = { ...bounds, x: snap(at.x - bounds.width / 2), y: snap(at.y - bounds.height / 2) }
  const neighbours = new Nesting(file.nodes).membersOf(level).map((index) => boxesOf(file)[index] as Box)
  const corner = clearOf([...neighbours, ...(file.notes ?? []).map(boxOfNote)], wanted)
  let shift = { x: corner.x - bounds.x, y: corner.y - bounds.y }
  let result = shifted(added, roots, shift)

  const [first] = roots
  if (first !== undefined && level !== undefined) {
    result = moveInto(result, roots, level, new Map())
    const [from, to] = [boxesOf(added)[first] as Box, boxesOf(result)[first] as Box]
    shift = { x: to.x - from.x, y: to.y - from.y }
  }
  const moved = notes.map((note) => ({
    ...note,
    position: { x: note.position.x + shift.x, y: note.position.y + shift.y },
  }))
  return withNotes(result, [...(file.notes ?? []), ...moved])
}

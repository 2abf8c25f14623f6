// Imports BPMN 2.0 XML as drafts. docs/bpmn.md says what becomes what.
import { limits } from '../limits'
import { type Element, is, lineOf, type Model } from './model'
import { clip, keyFrom, Namer, nameOf, oneLine, titleOf } from './names'
import { draftOf } from './process'
import { readModel } from './read'
import { collaborationsOf } from './remarks'
import { atLine, BpmnError, type BpmnImport } from './report'

export { type BpmnDraft, BpmnError, type BpmnImport, type ImportedElement } from './report'

const GENERATED_NAME = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i

/** One draft for each process that has steps. One that has no name takes the file's. Throws a `BpmnError`. */
export async function importBpmn(bytes: Uint8Array, fileName = ''): Promise<BpmnImport> {
  const model = await readModel(bytes)
  const roots = model.definitions.rootElements ?? []
  const processes = roots.filter(
    (root) => is(root, 'Process') && root.flowElements?.some((step) => is(step, 'FlowNode')),
  )
  if (processes.length === 0) {
    const instead = roots.some((root) => is(root, 'Choreography')) ? 'a choreography, but ' : ''
    throw new BpmnError(
      `The file holds ${instead}no process with any steps.`,
      lineOf(model, roots[0] ?? model.definitions),
    )
  }
  const { processes: most, warningsListed } = limits.bpmn
  if (processes.length > most) {
    throw new BpmnError(`The file has more than ${most} processes.`, lineOf(model, processes[most]))
  }

  const namer = new Namer('-')
  const named = processes.map((process) => ({ process, name: nameFor(model, process, processes.length, fileName) }))
  const keys = new Map(named.map(({ process, name }) => [process, namer.take(keyFrom(name))]))
  const drafts = named.map(({ process, name }) => draftOf(model, process, name, keys))

  const leftOut = roots.filter((root) => is(root, 'Process', 'Choreography', 'GlobalTask') && !keys.has(root))
  const warnings = [...leftOut.map((root) => warnOfLeftOut(model, root)), ...model.warnings]
  const more = warnings.length - warningsListed
  return { drafts, warnings: more > 0 ? [...warnings.slice(0, warningsListed), `And ${more} more.`] : warnings }
}

function nameFor({ definitions }: Model, process: Element, count: number, fileName: string): string {
  const pools = collaborationsOf(definitions).flatMap(({ participants = [] }) => participants)
  const pool = pools.find(({ processRef }) => processRef === process)
  // Among several, people know a process by its pool, which is what the diagram shows.
  const named = count > 1 ? [pool, process, definitions] : [process, pool, definitions]
  const names = [...named.map(nameOf), clip(oneLine(fileName.replace(/(\.(bpmn\d*|xml))+$/i, '')), 200)]
  return names.find((name) => name && !GENERATED_NAME.test(name)) ?? 'Imported process'
}

function warnOfLeftOut(model: Model, root: Element): string {
  const what = `The ${titleOf(root).toLowerCase()} "${nameOf(root) || root.id}"`
  return atLine(
    lineOf(model, root),
    `${what} ${is(root, 'Process') ? 'has no steps' : 'is no process'}, and gives no draft.`,
  )
}

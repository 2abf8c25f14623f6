// BPMN's engines keep one pool of variables, which any step may write. Our expressions name the step that they read.
import { isObject } from '../value'
import type { WorkflowNode } from '../workflow/file'
import type { Graph } from '../workflow/graph'
import { addTodo, quote, type Sketch } from './sketch'
import { translate } from './translate'

interface Origin {
  expression: string
  isCertain: boolean
}

const WRITE_NOTHING = ['decision', 'branch', 'merge', 'delay', 'stop', 'end', 'while', 'for_each']

export function writeFormulas(sketch: Sketch, graph: Graph): void {
  const writers = sketch.nodes.filter(({ kind }) => !WRITE_NOTHING.includes(kind))
  for (const { node, purpose, text, language, write } of sketch.formulas) {
    const origins = new Map<string, Origin>()
    const expression = translate(text, language ?? sketch.model.definitions.expressionLanguage ?? '', (variable) => {
      const origin = origins.get(variable) ?? originOf(variable, node, { sketch, graph, writers })
      origins.set(variable, origin)
      return origin.expression
    })
    if (expression === undefined) {
      addTodo(node, `Write ${purpose}. The diagram has ${quote(text)}.`)
      continue
    }
    write(expression)
    const unsure = [...origins].filter(([, { isCertain }]) => !isCertain).map(([variable]) => variable)
    if (unsure.length === 0) continue
    const gap = `The diagram has ${quote(text)}, and does not say which step gives ${unsure.join(' and ')}`
    addTodo(node, `Make ${purpose} read the right step. ${gap}.`)
  }
}

interface Surroundings {
  sketch: Sketch
  graph: Graph
  writers: WorkflowNode[]
}

function originOf(variable: string, reader: WorkflowNode, { sketch, graph, writers }: Surroundings): Origin {
  const loops = graph.containersOf(reader.id).filter((id) => graph.nodes.get(id)?.kind === 'for_each')
  const level = loops.findIndex((id) => sketch.itemNames.get(id) === variable)
  if (level === 0) return { expression: 'item', isCertain: true }
  if (level > 0) return { expression: `vars.${variable}`, isCertain: false }

  // A node with a form writes its fields, and any other may write anything.
  const earlier = writers.filter(
    (writer) => (fieldsOf(writer)?.includes(variable) ?? true) && mayRunBefore(graph, writer.id, reader),
  )
  const isSurelyBefore = ({ id, parent }: WorkflowNode): boolean =>
    graph.dominators.dominates(id, reader.id) || (parent === reader.id && reader.config.check === 'after')
  const source = earlier.findLast((writer) => fieldsOf(writer) && isSurelyBefore(writer))
  if (!source) {
    const isInput = earlier.every(({ kind }) => kind === 'trigger')
    return { expression: `${isInput ? 'input' : 'vars'}.${variable}`, isCertain: isInput }
  }
  const isOverwritten = ({ id }: WorkflowNode): boolean => graph.dominators.dominates(id, source.id)
  return {
    expression: source.kind === 'trigger' ? `input.${variable}` : `steps.${source.id}.${variable}`,
    isCertain: earlier.every(isOverwritten),
  }
}

function fieldsOf({ config: { fields } }: WorkflowNode): unknown[] | undefined {
  return Array.isArray(fields) && fields.length > 0 ? fields.filter(isObject).map(({ name }) => name) : undefined
}

/** Only what follows the reader, with no way back, surely does not. */
function mayRunBefore(graph: Graph, writer: string, reader: WorkflowNode): boolean {
  const around = [reader.id, ...graph.containersOf(reader.id)]
  const repeats = (id: string): boolean => {
    const { kind, config } = graph.nodes.get(id) as WorkflowNode
    return kind === 'while' ? config.condition !== 'false' : kind === 'for_each' && id !== reader.id
  }
  if (graph.containersOf(writer).some((id) => around.includes(id) && repeats(id))) return true
  const passed = around.filter((id) => id === reader.id || !graph.containersOf(writer).includes(id))
  return !passed.some((id) => graph.downstream(id).has(writer)) || leadsBack(graph, writer, reader.id)
}

function leadsBack(graph: Graph, writer: string, reader: string): boolean {
  const ahead = [writer, ...graph.containersOf(writer)].map((id) => graph.downstream(id))
  return graph.sendBacks.some(
    ({ from, to }) => ahead.some((nodes) => nodes.has(from)) && graph.downstream(to).has(reader),
  )
}

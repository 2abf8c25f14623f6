// Writes small BPMN models for tests.
import { importBpmn } from '..'

const NAMESPACES = [
  'xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"',
  'xmlns:di="http://www.omg.org/spec/BPMN/20100524/DI"',
  'xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"',
  'xmlns:c="http://camunda.org/schema/1.0/bpmn"',
  'xmlns:z="http://camunda.org/schema/zeebe/1.0"',
].join(' ')

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')

/** Its name is its id, unless another is given. */
export function element(type, id, attributes = {}, ...inside) {
  const written = Object.entries({ id, name: id, ...attributes }).filter(([, value]) => value !== undefined)
  return `<${type} ${written.map(([name, value]) => `${name}="${escaped(String(value))}"`).join(' ')}>${inside.flat().join('\n')}</${type}>`
}

export const start = (id = 'start', ...inside) => element('startEvent', id, {}, ...inside)
export const end = (id = 'end', ...inside) => element('endEvent', id, {}, ...inside)
/** One that has all it needs to be published. */
export const task = (id, ...inside) => element('userTask', id, { 'c:assignee': 'ada@example.test' }, ...inside)
export const gateway = (type, id, attributes = {}) => element(`${type}Gateway`, id, attributes)
export const timer = (text, type = 'timeDuration') =>
  `<timerEventDefinition><${type}>${text}</${type}></timerEventDefinition>`
export const boundary = (id, attachedToRef, definition, attributes = {}) =>
  element('boundaryEvent', id, { attachedToRef, ...attributes }, definition)
export const form = (fields) =>
  `<extensionElements><c:formData>${Object.entries(fields)
    .map(([id, type]) => `<c:formField id="${id}" type="${type}"/>`)
    .join('')}</c:formData></extensionElements>`

/** Its id is `from-to`. */
export function flow(sourceRef, targetRef, condition = undefined, name = undefined) {
  const guard = condition ? `<conditionExpression>${escaped(condition)}</conditionExpression>` : ''
  return element('sequenceFlow', `${sourceRef}-${targetRef}`, { name, sourceRef, targetRef }, guard)
}

/** Takes chains, such as 'start a b'. */
export function flows(...chains) {
  return chains.flatMap((chain) => {
    const ids = chain.split(' ')
    return ids.slice(1).map((id, index) => flow(ids[index], id))
  })
}

/** By id, the middle of each shape. */
export function diagram(middles) {
  const shapes = Object.entries(middles).map(
    ([id, [x, y]]) =>
      `<di:BPMNShape bpmnElement="${id}"><dc:Bounds x="${x - 40}" y="${y - 30}" width="80" height="60"/></di:BPMNShape>`,
  )
  return `<di:BPMNDiagram><di:BPMNPlane>${shapes.join('\n')}</di:BPMNPlane></di:BPMNDiagram>`
}

export const process = (id, ...content) => element('process', id, {}, '', ...content, '')
export const definitions = (...roots) => `<definitions ${NAMESPACES}>\n${roots.flat().join('\n')}\n</definitions>`
export const importText = (text, fileName = undefined) => importBpmn(new TextEncoder().encode(text), fileName)

export async function draftOf(...content) {
  return (await importText(definitions(process('Order', ...content)))).drafts[0]
}

export const graphOf = ({ nodes, edges }) => ({
  nodes: nodes.map(({ id, kind, parent }) => ({ id, kind, parent })),
  edges,
})

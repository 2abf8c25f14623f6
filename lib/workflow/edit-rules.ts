// What an author may do to a draft. Each rule gives the reason for a refusal, whichever gesture asks.
import { limits } from '../limits'
import { kindOf, portsOf } from '../nodes/registry'
import { fieldName } from '../nodes/settings'
import { isObject, type Json } from '../value'
import { nameOf, type WorkflowEdge, type WorkflowFile } from './file'
import { checkAgainst } from './issues'

export function refuseConnection({ nodes, edges }: WorkflowFile, { from, port, to }: WorkflowEdge): string | undefined {
  const source = nodes.find(({ id }) => id === from)
  const target = nodes.find(({ id }) => id === to)
  if (!source || !target) return `There is no node "${source ? to : from}".`
  if (!portsOf(source).includes(port)) return `"${nameOf(source)}" has no port "${port}".`
  if (from === to) return 'A node cannot lead to itself.'
  if (target.kind === 'trigger') return 'Nothing can lead into the Trigger, since requests start there.'
  if (edges.some((edge) => edge.from === from && edge.port === port && edge.to === to)) {
    return `This port already leads to "${nameOf(target)}".`
  }
  if (edges.length >= limits.edgesPerWorkflow) return `A workflow has at most ${limits.edgesPerWorkflow} edges.`
  return undefined
}

export function refuseNode({ nodes }: WorkflowFile, kind: string): string | undefined {
  if (!kindOf(kind)) return `There is no kind of node called "${kind}".`
  if (kind === 'trigger' && nodes.some((node) => node.kind === kind)) return 'A workflow has only one Trigger.'
  if (nodes.length >= limits.nodesPerWorkflow) return `A workflow has at most ${limits.nodesPerWorkflow} nodes.`
  return undefined
}

/** For the name of a field, a variable or a node: whatever expressions write after a dot. */
export function refuseName(name: string): string | undefined {
  const checked = checkAgainst(fieldName, name)
  return checked.ok ? undefined : `It ${checked.issues[0]?.complaint}.`
}

export function refuseId({ nodes }: WorkflowFile, index: number, id: string): string | undefined {
  const node = nodes[index]
  if (!node || node.id === id) return undefined
  if (nodes.some((other) => other.id === id)) return 'Another node has this id.'
  const hasTwin = nodes.some((other) => other !== node && other.id === node.id)
  const reader = hasTwin ? undefined : nodes.find(({ config }) => mayRead(config, node.id))
  return reader ? `"${nameOf(reader)}" reads this node by its id. Change that first.` : refuseName(id)
}

/** By the text alone, since a script can take `steps` apart in any way. */
function mayRead(setting: Json, id: string): boolean {
  if (Array.isArray(setting) || isObject(setting)) return Object.values(setting).some((inner) => mayRead(inner, id))
  if (typeof setting !== 'string' || !/\bsteps\b/.test(setting)) return false
  const code = setting.replace(/\bfunction\s+[\w$]*\s*\(/g, '')
  return code.split(/[^\p{L}\p{N}_]+/u).includes(id) || [`"${id}"`, `'${id}'`].some((quoted) => code.includes(quoted))
}

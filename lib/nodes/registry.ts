import { type JsonObject, own } from '../value'
import type { NodeKind } from './kind'
import { action } from './kinds/action'
import { approval } from './kinds/approval'
import { branch } from './kinds/branch'
import { callback } from './kinds/callback'
import { decision } from './kinds/decision'
import { delay } from './kinds/delay'
import { email } from './kinds/email'
import { end } from './kinds/end'
import { forEach } from './kinds/for-each'
import { functionKind } from './kinds/function'
import { input } from './kinds/input'
import { mapper } from './kinds/mapper'
import { merge } from './kinds/merge'
import { purge } from './kinds/purge'
import { query } from './kinds/query'
import { stop } from './kinds/stop'
import { subworkflow } from './kinds/subworkflow'
import { sync } from './kinds/sync'
import { table } from './kinds/table'
import { trigger } from './kinds/trigger'
import { update } from './kinds/update'
import { whileKind } from './kinds/while'
import { FAILURE_PORT } from './ports'

/** Every kind of node, under its name in the workflow file. Each group of the palette has them in this order. */
export const kinds = {
  trigger,
  approval,
  input,
  action,
  query,
  email,
  function: functionKind,
  decision,
  branch,
  merge,
  update,
  mapper,
  table,
  purge,
  for_each: forEach,
  while: whileKind,
  sync,
  subworkflow,
  delay,
  callback,
  end,
  stop,
}

export type KindName = keyof typeof kinds

export function kindOf(name: string): NodeKind | undefined {
  return own<NodeKind>(kinds, name)
}

/** A node's ports, with `failure` last. A node of an unknown kind has none. */
export function portsOf(node: { kind: string; config: JsonObject }): string[] {
  const kind = kindOf(node.kind)
  if (!kind) return []
  return kind.canFail ? [...kind.ports(node.config), FAILURE_PORT] : kind.ports(node.config)
}

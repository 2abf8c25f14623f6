// Written by scripts/write-kinds.ts from lib/nodes/registry.ts. Do not edit.
// biome-ignore-all format: it is generated
// biome-ignore-all assist/source/organizeImports: it is generated
import type { KindName } from '@/lib/nodes/registry'
import type { KindView } from './view'
import { trigger } from './trigger'
import { approval } from './approval'
import { input } from './input'
import { action } from './action'
import { query } from './query'
import { email } from './email'
import { functionView } from './function'
import { decision } from './decision'
import { branch } from './branch'
import { merge } from './merge'
import { update } from './update'
import { mapper } from './mapper'
import { table } from './table'
import { purge } from './purge'
import { forEach } from './for-each'
import { whileView } from './while'
import { sync } from './sync'
import { subworkflow } from './subworkflow'
import { delay } from './delay'
import { callback } from './callback'
import { end } from './end'
import { stop } from './stop'

export const views: Record<KindName, KindView> = {
  trigger: trigger,
  approval: approval,
  input: input,
  action: action,
  query: query,
  email: email,
  function: functionView,
  decision: decision,
  branch: branch,
  merge: merge,
  update: update,
  mapper: mapper,
  table: table,
  purge: purge,
  for_each: forEach,
  while: whileView,
  sync: sync,
  subworkflow: subworkflow,
  delay: delay,
  callback: callback,
  end: end,
  stop: stop,
}

import { portLabel } from '@/components/canvas/node-card'
import { counted } from '@/lib/counted'
import type { TracedStep } from '@/lib/trial/trace'
import { isObject, type Json } from '@/lib/value'

const GIST_LENGTH = 80
const MEMBERS_SHOWN = 4

/** What came of a step, in a few words. */
export function gistOf({ kind, error, reason, output, writes, ports }: TracedStep): string | undefined {
  if (error || reason) return error?.message ?? reason
  if (ports.length > 0 && !ports.includes('out')) return `→ ${ports.map(portLabel).join(', ')}`
  if (writes?.length && kind === 'update')
    return writes.map(({ name, op, value }) => `${name}: ${op} ${brief(value)}`).join(', ')
  if (kind === 'query' && isObject(output) && typeof output.count === 'number') return counted(output.count, 'row')
  if (kind === 'action' && isObject(output) && Array.isArray(output.items) && typeof output.pages === 'number')
    return `${counted(output.items.length, 'item')} on ${counted(output.pages, 'page')}`
  if (kind === 'action' && isObject(output)) return `${brief(output.status ?? null)} · ${preview(output.body ?? null)}`
  return output === undefined ? undefined : preview(output)
}

function preview(value: Json): string {
  if (!isObject(value)) return brief(value)
  const members = Object.entries(value).slice(0, MEMBERS_SHOWN)
  return members.map(([name, member]) => `${name.slice(0, GIST_LENGTH)}: ${brief(member)}`).join(', ') || 'Empty'
}

function brief(value: Json): string {
  if (Array.isArray(value)) return counted(value.length, 'item')
  return isObject(value) ? '{…}' : String(value).slice(0, GIST_LENGTH)
}

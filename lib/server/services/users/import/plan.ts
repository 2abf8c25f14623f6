// What a file would change in the directory. It reads and writes nothing itself.
import type { RowProblem } from '../../../../sheet/sheet'
import type { Role } from '../../../auth/actor'
import type { Entry } from './entries'

export interface Profile {
  name: string
  role: Role
  /** Sorted. */
  groups: string[]
  /** An email. */
  manager: string | null
  active: boolean
}

export interface Change {
  row: number
  email: string
  /** Null for somebody who is added. */
  before: Profile | null
  after: Profile
}

export interface ImportPlan {
  changes: Change[]
  unchanged: number
  problems: RowProblem[]
}

/** By email. */
export type Directory = ReadonlyMap<string, Profile>

type Complain = (row: number, column: string, message: string) => void

const NEWCOMER: Profile = { name: '', role: 'member', groups: [], manager: null, active: true }
const CIRCLE_NAMED = 6

export function planImport(directory: Directory, entries: Entry[]): ImportPlan {
  const problems: RowProblem[] = []
  const complain: Complain = (row, column, message) => problems.push({ row, column, message })
  const planned = new Map<string, Change>()
  const next = new Map(directory)

  for (const { row, email, name, role, groups, active } of entries) {
    const twin = planned.get(email)
    if (twin) {
      complain(row, 'Email', `${email} is in row ${twin.row} already.`)
      continue
    }
    const before = directory.get(email) ?? null
    const was = before ?? NEWCOMER
    const after = {
      name: name ?? was.name,
      role: role ?? was.role,
      groups: groups ?? was.groups,
      manager: was.manager,
      active: active ?? was.active,
    }
    if (!after.name) complain(row, 'Name', `${email} is new, and needs a name.`)
    planned.set(email, { row, email, before, after })
    next.set(email, after)
  }

  setManagers(entries, planned, next, complain)
  findCircles(planned, next, complain)
  if (![...next.values()].some(isAdmin)) {
    for (const { row, before } of planned.values()) {
      if (before && isAdmin(before)) complain(row, 'Role', 'This would leave no active admin. Keep at least one.')
    }
  }
  const changes = [...planned.values()].filter(({ before, after }) => !before || !isSame(before, after))
  return { changes, unchanged: planned.size - changes.length, problems }
}

function isAdmin({ role, active }: Profile): boolean {
  return role === 'admin' && active
}

function isSame(left: Profile, right: Profile): boolean {
  const spelt = ({ name, role, groups, manager, active }: Profile): string =>
    JSON.stringify([name, role, groups, manager, active])
  return spelt(left) === spelt(right)
}

/** After everybody is known, so that a manager may come later in the file. */
function setManagers(entries: Entry[], planned: Map<string, Change>, next: Directory, complain: Complain): void {
  const keyOf = (name: string): string => name.toLowerCase().replace(/\s+/g, ' ')
  const byName = new Map<string, string[]>()
  for (const [email, { name }] of next) {
    const namesakes = byName.get(keyOf(name)) ?? []
    namesakes.push(email)
    byName.set(keyOf(name), namesakes)
  }

  for (const { row, email, manager } of entries) {
    const change = planned.get(email)
    if (manager === undefined || change?.row !== row) continue
    if (manager === null) {
      change.after.manager = null
      continue
    }
    const [found, namesake] = next.has(manager) ? [manager] : (byName.get(keyOf(manager)) ?? [])
    if (!found) complain(row, 'Manager', `${manager.slice(0, 254)} is neither in the directory nor in this file.`)
    else if (namesake) complain(row, 'Manager', `Several people are named ${manager}. Give the manager's email.`)
    else if (!next.get(found)?.active && change.after.active && found !== change.after.manager) {
      complain(row, 'Manager', `${found} is deactivated, and cannot be made a manager.`)
    } else change.after.manager = found
  }
}

/** Walks up from each person only as far as somebody who has been passed before. */
function findCircles(planned: Map<string, Change>, next: Directory, complain: Complain): void {
  const passed = new Set<string>()
  for (const start of planned.keys()) {
    const path: string[] = []
    let at: string | null = start
    for (; at !== null && !passed.has(at); at = next.get(at)?.manager ?? null) {
      passed.add(at)
      path.push(at)
    }
    if (at === null || !path.includes(at)) continue
    const circle = path.slice(path.indexOf(at))
    const named = [...circle.slice(0, CIRCLE_NAMED), circle.length > CIRCLE_NAMED ? '…' : at].join(' → ')
    const message =
      circle.length === 1 ? 'Nobody can be their own manager.' : `Managers go round in a circle: ${named}.`
    for (const email of circle) {
      const change = planned.get(email)
      if (change && change.after.manager !== change.before?.manager) complain(change.row, 'Manager', message)
    }
  }
}

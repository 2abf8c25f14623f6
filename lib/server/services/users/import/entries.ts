// What each row of a file says about a person.

import { isDemoPerson } from '../../../../demo-people'
import { limits } from '../../../../limits'
import { isBuiltIn } from '../../../../nodes/built-in'
import { headingKey, likeliestSheet, recordsOf } from '../../../../sheet/headings'
import { attempt, type Row, type RowProblem, type Sheet, SheetError } from '../../../../sheet/sheet'
import { readYesOrNo } from '../../../../sheet/values'
import { type Role, roles } from '../../../auth/actor'
import { label } from '../../input'
import { emailAddress } from '../find'

/** What is undefined stays as it is. */
export interface Entry {
  row: number
  email: string
  name?: string
  role?: Role
  groups?: string[]
  /** An email or a name. Null takes the manager away. */
  manager?: string | null
  active?: boolean
}

export interface Entries {
  sheet: string
  entries: Entry[]
  problems: RowProblem[]
  ignoredColumns: string[]
}

const HEADINGS = {
  email: 'email emailaddress mail workemail businessemail primaryemail emailadresse',
  name: 'name fullname displayname employeename',
  firstName: 'firstname givenname forename',
  lastName: 'lastname familyname surname',
  role: 'role',
  groups: 'groups group teams team',
  manager: 'manager manageremail managersemail manageremailaddress linemanager reportsto supervisor supervisoremail',
  active: 'active status',
}

type Column = keyof typeof HEADINGS

const columnByKey = new Map(
  Object.entries(HEADINGS).flatMap(([column, keys]) => keys.split(' ').map((key) => [key, column as Column])),
)
const columnOf = (heading: string): Column | undefined => columnByKey.get(headingKey(heading))
const isKnown = (heading: string): boolean => columnOf(heading) !== undefined

/** Throws where the file as a whole is of no use. */
export function readEntries(sheets: Sheet[], sheetName?: string): Entries {
  const sheet = sheetName ? sheets.find(({ name }) => name === sheetName) : sheets[likeliestSheet(sheets, isKnown)]
  if (!sheet) throw new SheetError(`The file has no sheet named "${sheetName}".`)
  const { headings, rows, problems } = recordsOf(sheet, isKnown)
  const columns = headings.map(columnOf)
  if (!columns.includes('email')) {
    throw new SheetError(`No column is headed "Email". The headings found are: ${headings.join(', ').slice(0, 300)}.`)
  }
  for (const [index, column] of columns.entries()) {
    const first = columns.indexOf(column)
    if (!column || first === index) continue
    throw new SheetError(`The columns "${headings[first]}" and "${headings[index]}" say the same. Remove one.`)
  }
  if (!columns.includes('name') && columns.includes('firstName') !== columns.includes('lastName')) {
    throw new SheetError('The file has only one part of the names. Give "First name" and "Last name", or "Name".')
  }
  const entries = rows.flatMap((row) => readEntry(row, columns, headings, problems) ?? [])
  return { sheet: sheet.name, entries, problems, ignoredColumns: headings.filter((heading) => !isKnown(heading)) }
}

function readEntry(
  { number, cells }: Row,
  columns: (Column | undefined)[],
  headings: string[],
  problems: RowProblem[],
): Entry | undefined {
  function take<Value>(column: Column, read: (text: string) => Value): Value | undefined {
    const index = columns.indexOf(column)
    const cell = cells[index]
    if (!cell) return undefined
    const value = cell.flaw ? new SheetError(cell.flaw) : attempt(() => read(cell.text))
    if (!(value instanceof SheetError)) return value
    problems.push({ row: number, column: headings[index], message: value.message })
    return undefined
  }

  const email = take('email', readEmail)
  const [whole, first, last] = (['name', 'firstName', 'lastName'] as const).map((column) => take(column, readName))
  // Beside a first name, "Name" is the last one.
  const parts = columns.includes('firstName') && !columns.includes('lastName') ? [first, whole] : [first, last]
  const joined = parts.filter(Boolean).join(' ') || undefined
  const entry = {
    row: number,
    name: whole && (!first || last || whole.includes(first)) ? whole : joined,
    role: take('role', readRole),
    groups: take('groups', readGroups),
    manager: take('manager', (text) => (/^-?$/.test(text) ? null : text.includes('@') ? readEmail(text) : text)),
    active: take('active', readActive),
  }
  return email === undefined ? undefined : { ...entry, email }
}

function readEmail(text: string): string {
  const { data } = emailAddress.safeParse((/^[^<]*<([^<>]+)>$/.exec(text)?.[1] ?? text).replace(/^mailto:/i, ''))
  if (data) return data
  if (isBuiltIn({ email: text })) throw new SheetError(`"${text.slice(0, 100)}" is kept for a built-in account.`)
  if (isDemoPerson({ email: text })) throw new SheetError(`"${text.slice(0, 100)}" is kept for the demo company.`)
  throw new SheetError(text ? `"${text.slice(0, 100)}" is not an email address.` : 'The email is missing.')
}

function readLabel(text: string): string {
  const { data } = label.safeParse(text.replace(/\s+/g, ' '))
  if (data) return data
  throw new SheetError('A name has at most 200 characters, and no control characters.')
}

function readName(text: string): string | undefined {
  return text ? readLabel(text) : undefined
}

function readRole(text: string): Role | undefined {
  const role = roles.find((known) => known === text.toLowerCase().replace('administrator', 'admin'))
  if (role || !text) return role
  throw new SheetError(`"${text.slice(0, 100)}" is not a role. Use member, author or admin.`)
}

function readGroups(text: string): string[] {
  const names = text.split(/[,;|\n]/).flatMap((name) => (name.trim() ? readLabel(name).toLowerCase() : []))
  if (names.length > limits.groupsPerUser) throw new SheetError(`Nobody is in over ${limits.groupsPerUser} groups.`)
  return [...new Set(names)].sort()
}

function readActive(text: string): boolean | undefined {
  if (/^(active|enabled)$/i.test(text)) return true
  if (/^(inactive|deactivated|disabled)$/i.test(text)) return false
  return text ? readYesOrNo(text) : undefined
}

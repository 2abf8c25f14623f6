// The expressions in a form's own fields.
import type { Reference } from '../../expression'
import { type Field, holdsValue, settleForm } from '../../nodes/fields'
import { defaultReadsRequest, formulasOf, isOwnToForm, orderOf, parseFor } from '../../nodes/form/formulas'
import type { Draft } from '../draft'
import type { Finding, Rule } from '../rule'
import { nameOfSetting } from '../setting-names'

const REQUESTER_FIELDS = ['id', 'email', 'name']

/** A form, or the fields of its rows. */
interface List {
  node: string
  path: string
  form: Field[]
  fields: Field[]
  /** Its defaults may read the request's data, and the usual rules check those that do. */
  isPrefilled: boolean
}

interface Written extends List {
  field: Field
  setting: string
  source: string
}

function* listsOf(draft: Draft): Iterable<List> {
  for (const { id: node, kind, config } of draft.sound.values()) {
    const form = kind.fields?.(config) ?? []
    yield { node, form, path: 'fields', fields: form, isPrefilled: kind.prefill !== undefined }
    for (const [index, { fields }] of form.entries()) {
      if (fields) yield { node, form, path: `fields.${index}.fields`, fields, isPrefilled: false }
    }
  }
}

function* formulasIn(list: List): Iterable<Written> {
  for (const [index, field] of list.fields.entries()) {
    for (const [setting, source] of formulasOf(field)) {
      if (setting === 'default' && list.isPrefilled && defaultReadsRequest(field)) continue
      yield { ...list, field, source, setting: `${list.path}.${index}.${setting}` }
    }
  }
}

function finding(draft: Draft, node: string, setting: string, fault: string): Finding {
  const what = nameOfSetting(draft.graph.nodes.get(node)?.config, setting)
  return { node, setting, message: `In ${draft.quote(node)}, ${what} ${fault}` }
}

export const formSyntax: Rule = {
  code: 'syntax',
  severity: 'error',
  *find(draft) {
    for (const { node, setting, field, source } of [...listsOf(draft)].flatMap((list) => [...formulasIn(list)])) {
      const { error } = parseFor(field, source)
      if (error) yield finding(draft, node, setting, `does not parse: ${error.message}`)
    }
  },
}

export const formReferences: Rule = {
  code: 'reference',
  severity: 'error',
  *find(draft) {
    for (const list of listsOf(draft)) {
      for (const written of formulasIn(list)) {
        for (const fault of faultsOf(written)) yield finding(draft, list.node, written.setting, `${fault}.`)
      }
      for (const circle of orderOf(list.fields, list.fields === list.form ? 'form' : 'item').circles) {
        const [first] = circle as [Field]
        const names = [...circle, first].map(({ name }) => name).join(' → ')
        const setting = `${list.path}.${list.fields.indexOf(first)}`
        yield finding(draft, list.node, setting, `depends on itself: ${names}. Only a rule can read its own field.`)
      }
    }
  },
}

function* faultsOf(written: Written): Iterable<string> {
  const { field, setting, source } = written
  const { expression, references } = parseFor(field, source)
  for (const read of references) {
    const fault = faultOfRead(written, read)
    if (fault) yield `reads ${[read.root, ...read.path].join('.')}, but ${fault}`
  }
  // What calls a function may read the clock, and fit by the time that it is used.
  const isFixed = expression && references.length === 0 && !source.includes('(')
  if (!setting.endsWith('.default') || !isFixed || field.fields) return
  const alone = { ...field, label: 'it', required: false, showIf: undefined, rules: undefined }
  const [problem] = settleForm([alone], {}, { now: 0, request: {} }).problems
  if (problem) yield `does not fit: ${problem.message}`
}

function faultOfRead({ form, fields }: Written, read: Reference): string | undefined {
  const isInRow = fields !== form
  const [name, inner] = read.path
  if (!isOwnToForm(read, isInRow)) {
    const advice = read.root === 'input' && name ? `. For a field of this form, write form.${name}` : ''
    return `a form sees only form${isInRow ? ', item' : ''} and request.requester${advice}`
  }
  if (read.root === 'request') {
    const isKnown = inner === undefined || REQUESTER_FIELDS.includes(inner)
    return isKnown ? undefined : `a requester has only: ${REQUESTER_FIELDS.join(', ')}`
  }
  const columns = read.root === 'form' ? form.find((field) => field.name === name)?.fields : undefined
  if (inner !== 'length' && columns?.some((column) => column.name === inner)) {
    return `"${inner}" is in each row. To add it up, write sum(form.${name}, row => row.${inner} ?? 0)`
  }
  const names = (read.root === 'form' ? form : fields).filter(holdsValue).map((field) => field.name)
  if (name === undefined) return `it must name one of its fields: ${names.join(', ')}`
  return names.includes(name) ? undefined : `there is no such field. Use one of: ${names.join(', ')}`
}

import { parseExpression } from '../../expression'
import type { Member, Node } from '../../expression/tree'
import { type Field, holdsValue, isAlwaysGiven, labelOf } from '../../nodes/fields'
import { complaintAbout } from '../../nodes/form/complaint'
import { subworkflow } from '../../nodes/kinds/subworkflow'
import { own } from '../../value'
import type { Rule } from '../rule'

/** What can be told of an input without running it: its keys, and the values that are written out. */
export const subworkflowInput: Rule = {
  code: 'subworkflow',
  severity: 'error',
  *find(draft) {
    const unparsed = new Set(draft.formulas.filter(({ syntaxError }) => syntaxError).map(({ node }) => node))
    for (const { id, config } of draft.nodesOf(subworkflow)) {
      const called = own(draft.catalog.workflows, config.workflow)
      if (!called?.fields.length || unparsed.has(id)) continue
      for (const fault of faultsOf(parseExpression(config.input ?? '{}').root, called.fields)) {
        const message = `The input of ${draft.quote(id)} does not fit the form of "${called.name}": ${fault}.`
        yield { node: id, setting: 'input', message }
      }
    }
  },
}

function* faultsOf(input: Node, fields: Field[]): Iterable<string> {
  if (input.type !== 'object') return
  const given = new Map<string, Member['value']>()
  let isAllKnown = true
  for (const member of input.members) {
    if (member.type === 'member' && member.key.type === 'literal') given.set(String(member.key.value), member.value)
    else isAllKnown = false
  }

  const names = fields.filter(holdsValue).map(({ name }) => name)
  for (const name of given.keys()) {
    if (!names.includes(name)) yield `it has no field "${name}". Use one of: ${names.join(', ')}`
  }
  // A spread or a computed key may add or replace any value.
  if (!isAllKnown) return
  for (const field of fields) {
    const value = given.get(field.name)
    if (value && value.type !== 'literal') continue
    // Whether it is shown, or what stands in for it, is known only when it runs.
    const isOpen = (!value && field.default) || !isAlwaysGiven(field, fields)
    if (field.compute || (isOpen && (value?.value ?? null) === null)) continue
    const complaint = complaintAbout(field, value?.value)
    if (complaint) yield `${labelOf(field)} ${complaint}`
  }
}

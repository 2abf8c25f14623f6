import { computedFromOptional } from '../../nodes/examples'
import { type Field, holdsValue, isAlwaysGiven } from '../../nodes/fields'
import { memoize } from '../../workflow/memoize'
import type { Rule } from '../rule'

export const mayBeMissing: Rule = {
  code: 'may_be_missing',
  severity: 'warning',
  *find(draft) {
    function fieldsOf(id: string): Field[] {
      const form = draft.sound.get(id)
      return form?.kind.fields?.(form.config) ?? []
    }
    const mayStayEmptyIn = memoize((id) => computedFromOptional(fieldsOf(id)))

    for (const { node, setting, references } of draft.evaluatedFormulas()) {
      for (const { root, path, optionalFrom } of references) {
        if (root !== 'input' && root !== 'steps') continue
        const [formId = '', name] = root === 'input' ? [draft.graph.start, ...path] : path
        const fields = fieldsOf(formId)
        const field = fields.find((declared) => declared.name === name)
        const hasFallback = optionalFrom !== null && optionalFrom <= (root === 'input' ? 0 : 1)
        if (!field || !holdsValue(field) || hasFallback) continue
        if (field.compute !== undefined && mayStayEmptyIn(formId).has(field.name)) {
          const risk = `${draft.quote(node)} reads "${name}", and would fail when a field that it is computed from is left empty`
          yield {
            node,
            setting,
            message: `${risk}. Make those fields required, or give them a fallback with ?? in its formula.`,
          }
          continue
        }
        if (isAlwaysGiven(field, fields)) continue
        if (isAlwaysGiven({ ...field, showIf: undefined }, []) || field.showIf) {
          const risk = `${draft.quote(node)} reads the field "${name}", and would fail when the form does not show it`
          yield { node, setting, message: `${risk}. Give a fallback with ??.` }
          continue
        }

        const risk = `${draft.quote(node)} reads the optional field "${name}", and would fail when it is left empty`
        yield { node, setting, message: `${risk}. Make the field required, or give a fallback with ??.` }
      }
    }
  },
}

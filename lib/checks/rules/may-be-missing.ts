import type { Rule } from '../rule'

export const mayBeMissing: Rule = {
  code: 'may_be_missing',
  severity: 'warning',
  *find(draft) {
    for (const { node, setting, references } of draft.formulas) {
      for (const { root, path, optionalFrom } of references) {
        if (root !== 'input' && root !== 'steps') continue
        const [formId = '', name] = root === 'input' ? [draft.graph.start, ...path] : path
        const form = draft.sound.get(formId)
        const field = form?.kind.fields?.(form.config).find((declared) => declared.name === name)
        const hasFallback = optionalFrom !== null && optionalFrom <= (root === 'input' ? 0 : 1)
        // A form in the browser always sends a yes or a no.
        if (!field || field.required || field.type === 'boolean' || hasFallback) continue

        const risk = `${draft.quote(node)} reads the optional field "${name}", and would fail when it is left empty`
        yield { node, setting, message: `${risk}. Make the field required, or give a fallback with ??.` }
      }
    }
  },
}

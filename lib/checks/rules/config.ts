import { PLACEHOLDER } from '../../nodes/placeholder'
import { kindOf, kinds } from '../../nodes/registry'
import { fieldName } from '../../nodes/settings'
import { checkAgainst, NOT_KNOWN } from '../../workflow/issues'
import { settingsSchema } from '../../workflow/settings'
import type { Draft } from '../draft'
import type { Finding, Rule } from '../rule'
import { nameOfSetting } from '../setting-names'

const NODE_ID = /^(?!__proto__$)[\p{L}\p{N}_-]+$/u

export const config: Rule = {
  code: 'config',
  severity: 'error',
  *find(draft) {
    yield* inWorkflow(draft)
    yield* inNodes(draft)
  },
}

function* inWorkflow({ file }: Draft): Iterable<Finding> {
  const settings = checkAgainst(settingsSchema, file.settings)
  for (const { path, complaint } of settings.ok ? [] : settings.issues) {
    const what = nameOfSetting(file.settings, path, complaint !== NOT_KNOWN)
    yield { node: null, setting: `settings.${path}`, message: `In the workflow's settings, ${what} ${complaint}.` }
  }
  for (const name of Object.keys(file.vars)) {
    const checked = checkAgainst(fieldName, name)
    for (const { complaint } of checked.ok ? [] : checked.issues) {
      yield { node: null, setting: `vars.${name}`, message: `The name of the variable "${name}" ${complaint}.` }
    }
  }
}

function* inNodes(draft: Draft): Iterable<Finding> {
  const ids = new Set<string>()
  for (const node of draft.file.nodes) {
    const { id } = node
    const name = draft.quote(id)
    if (ids.has(id)) yield { node: id, message: `Two nodes have the id "${id}". Give each its own.` }
    ids.add(id)
    if (!NODE_ID.test(id)) yield { node: id, message: `The id "${id}" may hold only letters, digits, "_" and "-".` }
    if (node.kind === PLACEHOLDER) {
      yield { node: id, message: `${name} is a placeholder. Choose a kind for it, or delete it.` }
    } else if (!kindOf(node.kind)) {
      const known = Object.keys(kinds).join(', ')
      yield { node: id, message: `${name} is of the unknown kind "${node.kind}". Use one of: ${known}.` }
    }
    for (const { path, complaint } of draft.configIssues.get(node) ?? []) {
      const what = nameOfSetting(node.config, path, complaint !== NOT_KNOWN)
      yield { node: id, setting: path, message: `In ${name}, ${what} ${complaint}.` }
    }
  }
}

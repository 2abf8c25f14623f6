import type { Rule } from '../rule'

export const todo: Rule = {
  code: 'todo',
  severity: 'error',
  *find(draft) {
    for (const { id, todo = [] } of draft.file.nodes) {
      for (const text of todo) yield { node: id, setting: 'todo', message: `To do in ${draft.quote(id)}: ${text}` }
    }
  },
}

import { leftOutOf } from '../../workflow/export/private'
import type { Rule } from '../rule'
import { nameOfSetting } from '../setting-names'

export const leftOut: Rule = {
  code: 'left_out',
  severity: 'error',
  *find(draft) {
    for (const node of draft.file.nodes) {
      for (const setting of leftOutOf(node)) {
        const what = `In ${draft.quote(node.id)}, ${nameOfSetting(node.config, setting)}`
        const message = `${what} held a credential, which was left out of the export. Use a connection, or enter it again.`
        yield { node: node.id, setting, message }
      }
    }
  },
}

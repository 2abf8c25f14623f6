import { limits } from '../../limits'
import { table } from '../../nodes/kinds/table'
import { headingsOf } from '../../nodes/table/config'
import { causeOfDeath, deadRowsOf } from '../../nodes/table/dead-rows'
import { rulesOf } from '../../nodes/table/rules'
import type { Rule } from '../rule'

const { findingsListed } = limits.table

export const tableCells: Rule = {
  code: 'config',
  severity: 'error',
  *find(draft) {
    for (const { id, config } of draft.nodesOf(table)) {
      const name = draft.quote(id)
      for (const [index, output] of config.outputs.entries()) {
        if (config.outputs.findIndex((other) => other.name === output.name) === index) continue
        const message = `${name} has two results named "${output.name}". Give each its own name.`
        yield { node: id, setting: `outputs.${index}.name`, message }
      }
      const headings = headingsOf(config)
      const { problems } = rulesOf(config)
      for (const { row, column, message } of problems.slice(0, findingsListed)) {
        const setting = column === undefined ? `rows.${row}` : `rows.${row}.${column}`
        const place = column === undefined ? `row ${row + 1}` : `row ${row + 1}, column "${headings[column]}"`
        yield { node: id, setting, message: `In ${name}, ${place}: ${message}` }
      }
      const next = problems[findingsListed]
      if (next) {
        const message = `${name} has ${problems.length - findingsListed} more wrong cells, which its grid marks.`
        yield { node: id, setting: `rows.${next.row}`, message }
      }
    }
  },
}

export const rowNeverMatches: Rule = {
  code: 'row_never_matches',
  severity: 'warning',
  *find(draft) {
    for (const { id, config } of draft.nodesOf(table)) {
      const name = draft.quote(id)
      const { dead, uncheckedFrom } = deadRowsOf(config)
      for (const each of dead.slice(0, findingsListed)) {
        const message = `In ${name}, row ${each.row + 1} can never match: ${causeOfDeath(each, config)}`
        yield { node: id, setting: `rows.${each.row}`, message }
      }
      const next = dead[findingsListed]
      if (next) {
        const message = `${name} has ${dead.length - findingsListed} more rows that can never match, which its grid marks.`
        yield { node: id, setting: `rows.${next.row}`, message }
      }
      if (uncheckedFrom !== undefined) {
        const message = `The rows of ${name} overlap too much to tell whether those from ${uncheckedFrom + 1} on can match.`
        yield { node: id, setting: `rows.${uncheckedFrom}`, message }
      }
    }
  },
}

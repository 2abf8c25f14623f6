// Holds an Action to the description of its operation, and to what its paging needs.
import { type Operation, operationOf, settingOf } from '../../nodes/call/operation'
import { type ActionConfig, action, isRepeatable } from '../../nodes/kinds/action'
import { own } from '../../value'
import type { Rule } from '../rule'

type Misfit = [setting: string, complaint: string]

export const operation: Rule = {
  code: 'operation',
  severity: 'error',
  *find(draft) {
    const { connections, operations } = draft.catalog
    for (const { id, config } of draft.nodesOf(action)) {
      const described = operationOf(config, operations)
      const isLost = config.operation !== undefined && !described && own(connections, config.connection ?? '')
      const misfits: Misfit[] = described ? [...misfitsTo(described, config)] : []
      if (isLost)
        misfits.push(['operation', `calls "${config.operation}", which its connection does not have. Choose another`])
      if (config.paging && !isRepeatable(config, operations)) {
        misfits.push(['repeatable', 'reads pages, and a retry reads them again. Mark it as safe to repeat, if it is'])
      }
      const isInBody = config.paging && 'in' in config.paging && config.paging.in === 'body'
      if (isInBody && (config.body === undefined || (described?.body?.as ?? config.bodyType) !== 'json')) {
        misfits.push(['paging.in', 'names its page in the body, so it needs a JSON body'])
      }
      for (const [setting, complaint] of misfits)
        yield { node: id, setting, message: `${draft.quote(id)} ${complaint}.` }
    }
  },
}

function* misfitsTo(described: Operation, { parameters, body }: ActionConfig): Iterable<Misfit> {
  const known = new Map(described.parameters.map((parameter) => [settingOf(parameter, described), parameter]))
  for (const [setting, { required, choices, type }] of known) {
    const written = own(parameters, setting) ?? ''
    if (required && written === '') yield [`parameters.${setting}`, `needs a value for the parameter "${setting}"`]
    if (written === '' || written.includes('{{')) continue
    if (choices && !choices.includes(written)) {
      yield [`parameters.${setting}`, `has a value for "${setting}" that is not one of ${choices.join(', ')}`]
    } else if (type === 'number' && Number.isNaN(Number(written))) {
      yield [`parameters.${setting}`, `has a value for "${setting}" that is not a number`]
    }
  }
  for (const setting of Object.keys(parameters).filter((setting) => !known.has(setting))) {
    yield [`parameters.${setting}`, `sets the parameter "${setting}", which its operation does not have`]
  }
  if (body !== undefined && !described.body) yield ['body', 'has a body, which its operation does not take']
  if (body === undefined && described.body?.required) yield ['body', 'needs a body']
}

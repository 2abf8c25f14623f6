import { expect, test } from 'vitest'
import { diffWorkflows } from './diff'
import { hashWorkflow } from './hash'
import { Plan } from './plan'
import { approval, draw, end, forEach, inside, mapper } from './testing/draw'
import { hiddenNodesOf, veiledOutlineOf } from './veil'

const hidden = (node) => ({ ...node, hidden: true })
const frozen = (file) => ({ file, calls: {}, modules: {}, operations: {} })

test('a container hides what is in it, unless people are asked there', () => {
  const nodes = {
    quiet: hidden(forEach('[1]')),
    ...inside('quiet', { sum: mapper() }),
    asking: hidden(forEach('[1]')),
    ...inside('asking', { sign: hidden(approval()), note: hidden(mapper()) }),
    done: end(),
  }
  const routes = ['start -> quiet -> asking -> done', 'quiet:body -> sum', 'asking:body -> note -> sign']
  const plan = new Plan(frozen(draw(nodes, routes)))
  expect([...hiddenNodesOf(plan)]).toEqual(['quiet', 'sum', 'note'])
  const edges = veiledOutlineOf(plan).edges.map(({ from, port, to }) => `${from}:${port} ${to}`)
  expect(edges).toEqual(['start:out asking', 'asking:out done', 'asking:body sign'])
})

test('hiding a node makes another version, and shows in the diff', () => {
  const withSum = (sum) => draw({ sum }, ['start -> sum'], { key: 'same', name: 'Same' })
  const [before, after] = [withSum(mapper()), withSum(hidden(mapper()))]
  expect(hashWorkflow(after)).not.toBe(hashWorkflow(before))
  expect(hashWorkflow(withSum({ ...mapper(), hidden: false }))).toBe(hashWorkflow(before))
  expect(diffWorkflows(frozen(before), frozen(after)).nodes[0].settings).toMatchObject([
    { label: 'In the Progress Path', before: 'Shown', after: 'Hidden' },
  ])
})

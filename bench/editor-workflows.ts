// Workflows of any size for the editor's benchmark. They repeat one stage, so every size looks the same from the start.
import { withPositions } from '../lib/workflow/edits'
import {
  action,
  approval,
  decision,
  draw,
  end,
  forEach,
  inside,
  mapper,
  merge,
  script,
  trigger,
  update,
} from '../lib/workflow/testing/draw'

const STAGE = 8

/** A decision whose two paths meet again, then a loop with two nodes inside. `last` leads into it. */
function stage(number, last) {
  const id = (name) => `${name}_${number}`
  const nodes = {
    [id('price')]: script(`  return { total: input.amount * ${number + 1} }`),
    [id('size')]: decision({ large: `steps.${id('price')}.total > 1000` }),
    [id('ask')]: approval(['ada@example.test'], { title: `Approve {{ steps.${id('price')}.total }}` }),
    [id('note')]: mapper(`{ total: steps.${id('price')}.total, stage: ${number} }`),
    [id('meet')]: merge(),
    [id('each')]: forEach('[1, 2, 3]'),
    ...inside(id('each'), {
      [id('send')]: action({ url: `https://service.example/${number}/{{ item }}` }),
      [id('count')]: update('sent', 'append', 'item'),
    }),
  }
  const routes = [
    `${last} -> ${id('price')} -> ${id('size')}:large -> ${id('ask')}:approved -> ${id('meet')} -> ${id('each')}`,
    `${id('size')}:default -> ${id('note')} -> ${id('meet')}`,
    `${id('each')}:body -> ${id('send')} -> ${id('count')}`,
  ]
  return { nodes, routes, last: id('each') }
}

export function workflowOf(size) {
  const nodes = { start: trigger([{ name: 'amount', type: 'number', required: true }]) }
  const routes = []
  let last = 'start'
  for (let number = 0; Object.keys(nodes).length + STAGE < size; number++) {
    const next = stage(number, last)
    Object.assign(nodes, next.nodes)
    routes.push(...next.routes)
    last = next.last
  }
  for (let count = Object.keys(nodes).length; count < size; count++) {
    nodes[`last_${count}`] = count === size - 1 ? end() : mapper('vars.sent')
    routes.push(`${last} -> last_${count}`)
    last = `last_${count}`
  }
  return withPositions(draw(nodes, routes, { vars: { sent: [] } }))
}

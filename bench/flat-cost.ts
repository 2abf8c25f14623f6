// Is the cost of a step flat? Times loops of 1,000 and of 10,000 items through the API of the production build.
import { Installation } from '../e2e/support/installation'
import { outsideService } from '../e2e/support/outside-service'
import { action, delay, draw, end, forEach, inside, mapper, update } from '../lib/workflow/testing/draw'
import { machine, median } from './support/statistics'

const SMALL = 1000
const LARGE = 10_000
const ROUNDS = 3
const MOST_RATIO = 12

const service = await outsideService(({ body }) => ({ json: 2 * Number(body) }))

const looping = (body, collect, total) =>
  draw(
    {
      each: forEach('input.items', { maxIterations: 10_000, collect }),
      ...inside('each', { body }),
      done: end(`sum(${total})`),
    },
    ['start -> each -> done', 'each:body -> body'],
    { vars: { list: [] } },
  )

const workloads = {
  'A Mapper, collected': looping(mapper('item * 2'), 'steps.body', 'steps.each.results'),
  'An Update that appends': looping(update('list', 'append', 'item * 2'), undefined, 'vars.list'),
  'A Delay of 1 ms': looping(delay({ duration: 'PT0.001S' }), 'item * 2', 'steps.each.results'),
  'A call, collected': looping(
    action({ url: service.url, method: 'PUT', body: 'item' }),
    'steps.body.body',
    'steps.each.results',
  ),
}

async function timeOf(api, file, size) {
  const items = Array.from({ length: size }, (_, index) => index)
  const startedAt = performance.now()
  const { output, status } = await api.start(file, { items }, 300)
  if (output !== size * (size - 1)) throw new Error(`Wrong answer for ${size} items: ${output}, ${status}`)
  return performance.now() - startedAt
}

/** Both sizes do the same work in a round. One short run could slip between the slow moments that a long one must meet. */
async function meanTimeOf(api, file, size) {
  const runs = LARGE / size
  let total = 0
  for (let run = 0; run < runs; run++) total += await timeOf(api, file, size)
  return total / runs
}

const studio = await Installation.launch()
try {
  console.log(`${machine}, median of ${ROUNDS} rounds\n`)
  console.log('| For each item | 1,000 items | 10,000 items | Ratio |\n|---|---|---|---|')
  for (const [name, file] of Object.entries(workloads)) {
    if (!name.includes(process.argv[2] ?? '')) continue
    await studio.admin.publish(file)
    // A cold first round would make the small size look slow, and the ratio look good.
    for (let warmUp = 0; warmUp < 3; warmUp++) await timeOf(studio.admin, file, SMALL)

    const times = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, size] of [SMALL, LARGE].entries())
        times[index].push(await meanTimeOf(studio.admin, file, size))
    }
    const [small, large] = times.map(median)
    console.log(`| ${name} | ${small.toFixed(0)} ms | ${large.toFixed(0)} ms | ${(large / small).toFixed(1)} |`)
    if (large / small > MOST_RATIO) process.exitCode = 1
  }
} finally {
  await studio.remove()
}

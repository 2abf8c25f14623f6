// Each takes `{ n }`. `steps` is how many DBOS records: ours also has a Trigger and an End, and the loop itself.
import { action, draw, end, forEach, inside, mapper, script, trigger } from '../../lib/workflow/testing/draw'

export const numberTrigger = trigger([{ name: 'n', type: 'number', required: true }])

/** `nodeOf` is given the expression for the number so far, and `resultOf` the path of a step's output. */
function chain(key, length, nodeOf, resultOf = (output) => output) {
  const ids = Array.from({ length }, (_, index) => `step${index + 1}`)
  const soFar = ['input.n', ...ids.map((id) => resultOf(`steps.${id}`))]
  const nodes = Object.fromEntries(ids.map((id, index) => [id, nodeOf(soFar[index])]))
  return draw({ start: numberTrigger, ...nodes, done: end(soFar.at(-1)) }, [['start', ...ids, 'done'].join(' -> ')], {
    key,
  })
}

export function callChain(key, length, url) {
  const call = (n) => action({ url, method: 'POST', body: `{ n: ${n} }` })
  return chain(key, length, call, (output) => `${output}.body.n`)
}

const loop = draw(
  {
    start: numberTrigger,
    each: forEach('range(input.n, input.n + 200)', { collect: 'steps.add', concurrency: 1 }),
    ...inside('each', { add: mapper('item + 1') }),
    done: end('sum(steps.each.results)'),
  },
  ['start -> each -> done', 'each:body -> add'],
  { key: 'loop200' },
)

export function workloadsWith(adderUrl) {
  return [
    { file: chain('chain10', 10, (n) => mapper(`${n} + 1`)), steps: 10, answerTo: (n) => n + 10 },
    { file: chain('script3', 3, (n) => script(`return ${n} + 1`)), steps: 3, answerTo: (n) => n + 3 },
    { file: callChain('http3', 3, adderUrl), steps: 3, answerTo: (n) => n + 3 },
    { file: loop, steps: 200, answerTo: (n) => 200 * n + 20_100 },
  ].map((workload) => ({ ...workload, name: workload.file.key }))
}

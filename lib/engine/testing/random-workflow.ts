// Random workflows with forks, joins, cycles, containers, sub-workflows and steps that fail.
import { checkWorkflow } from '../../checks'
import { portsOf } from '../../nodes/registry'
import * as kinds from '../../workflow/testing/draw'

const RARELY_DRAWN = ['failure', 'timeout', 'sent_back']

function randomNode({ pick, chance, below }, { depth, mayWait, callees }) {
  const sometimes = () => `vars.n % ${2 + below(3)} == ${below(2)}`
  const timeout = () => (chance(0.5) ? 'PT5S' : undefined)
  const straight = [
    () => kinds.mapper(),
    () => kinds.mapper(`${sometimes()} ? input.missing : 1`),
    () => kinds.update('n', 'add', '1'),
    () => kinds.action({ retries: below(2), method: pick(['GET', 'POST']) }),
    () => kinds.action(),
    () => kinds.script('return 1', { retries: below(2) }),
    () => kinds.decision({ a: sometimes(), b: sometimes() }, pick(['first', 'all'])),
    () => kinds.branch(pick([undefined, 1, 2])),
    () => kinds.merge(pick(['all', 'all', 'first'])),
    () => (chance(0.3) ? kinds.end('vars.n', pick(['completed', 'rejected', 'failed'])) : kinds.mapper()),
  ]
  const waiting = [
    () => kinds.approval(undefined, { timeout: timeout() }),
    () => kinds.approval(['ada@example.test', 'bo@example.test'], { rule: 'all' }),
    () => kinds.form(undefined, { timeout: timeout() }),
    () => pick([kinds.delay({ duration: 'PT2S' }), kinds.callback('PT9S')]),
  ]
  const containers = [
    () => kinds.forEach(`range(${below(4)})`, { concurrency: 1 + below(3), collect: 'index' }),
    () => kinds.repeatWhile(`index < ${below(3)}`, { check: pick(['before', 'after']), maxIterations: 2 }),
    () => kinds.sync({ failOnError: chance(0.7), timeout: 'PT8S' }),
  ]
  const calls = mayWait ? callees.map((callee) => () => kinds.subworkflow(callee)) : []
  return pick([...straight, ...(mayWait ? waiting : []), ...(depth < 2 ? containers : []), ...calls])()
}

/** Adds nodes to one scope, each fed by one to three earlier ones. */
function fillScope(random, file, entry, options) {
  const { pick, chance, below } = random
  const { parent, depth } = options
  const outlets = [entry]
  const members = []
  const connect = ({ from, port }, to) => {
    const isDrawn = file.edges.some((edge) => edge.from === from && edge.port === port && edge.to === to)
    if (!isDrawn) file.edges.push({ from, port, to })
  }

  for (let left = 1 + below(depth === 0 ? 9 : 4); left > 0; left--) {
    // A sync block straight after a form behaves in a way of its own, and would be rare by chance alone.
    const guardedForm = chance(0.7) && members.at(-1)?.kind === 'input' ? members.at(-1) : undefined
    const node = {
      id: `n${file.nodes.length}`,
      parent,
      ...(guardedForm ? kinds.sync({ timeout: 'PT1S' }) : randomNode(random, options)),
    }
    file.nodes.push(node)
    members.push(node)
    if (guardedForm) connect({ from: guardedForm.id, port: 'out' }, node.id)
    else for (let edges = pick([1, 1, 2, 2, 3]); edges > 0; edges--) connect(pick(outlets), node.id)

    for (const port of node.kind === 'end' ? [] : portsOf(node)) {
      if (port === 'body') {
        const mayWait = options.mayWait && node.kind !== 'sync'
        fillScope(random, file, { from: node.id, port }, { ...options, parent: node.id, depth: depth + 1, mayWait })
      } else if (!RARELY_DRAWN.includes(port) || chance(0.3)) {
        outlets.push({ from: node.id, port })
      }
    }
  }

  for (const { id } of members.filter(({ kind }) => kind === 'decision')) {
    if (file.edges.some(({ from, port }) => from === id && port === 'default')) continue
    file.nodes.push({ id: `${id}_stop`, parent, ...kinds.stop() })
    connect({ from: id, port: 'default' }, `${id}_stop`)
  }
}

/** Tries edges that lead back, and keeps those that the publish checks let through. */
function addCycles({ pick }, file, catalog) {
  for (let tries = 0; tries < 6; tries++) {
    const source = pick(file.nodes)
    const earlier = file.nodes.slice(1, file.nodes.indexOf(source) + 1).filter(({ parent }) => parent === source.parent)
    const ports = portsOf(source).filter((port) => port !== 'body')
    if (earlier.length === 0 || ports.length === 0) continue
    file.edges.push({ from: source.id, port: pick(ports), to: pick(earlier).id })
    if (checkWorkflow(file, catalog).problems.length > 0) file.edges.pop()
  }
}

/** Undefined if it does not pass the publish checks. */
export function randomWorkflow(random, key, catalog, callees = []) {
  const settings = { onError: random.pick(['block', 'block', 'fail']), onRunaway: random.pick(['complete', 'block']) }
  const file = kinds.draw({}, [], { key, name: key, vars: { n: 0 }, settings })
  fillScope(random, file, { from: 'start', port: 'out' }, { depth: 0, mayWait: true, callees })
  if (checkWorkflow(file, catalog).problems.length > 0) return undefined
  addCycles(random, file, catalog)
  return file
}
